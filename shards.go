package main

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// maxShards is the highest SHARD_COUNT that is accepted.
const maxShards = 4096

var (
	errShardCount = invalid("SHARD_COUNT",
		fmt.Sprintf("a number from 1 to %d, and set whenever SHARD_IDS is", maxShards))
	errShardIDs = invalid("SHARD_IDS", "numbers below SHARD_COUNT, such as 0,1 or 4-7")
)

// spacedDash matches the dash of a range together with any spaces around the dash, as in "4 - 7".
var spacedDash = regexp.MustCompile(`\s*-\s*`)

// parseShards reads the values of SHARD_COUNT and SHARD_IDS. An empty SHARD_IDS gives nil ids, and the count is 0 if
// both settings are empty.
func parseShards(countText, idsText string) (count int, ids []int, err error) {
	if countText == "" && idsText == "" {
		return 0, nil, nil
	}

	count, err = strconv.Atoi(countText)
	if err != nil || count < 1 || count > maxShards {
		return 0, nil, errShardCount
	}
	if idsText == "" {
		return count, nil, nil
	}

	ids, err = parseShardIDs(idsText, count)
	if err != nil {
		return 0, nil, err
	}
	return count, ids, nil
}

// parseShardIDs reads a list of ids and ranges, such as "0,1" or "4-7". The ids are returned in order, without repeats.
func parseShardIDs(text string, count int) ([]int, error) {
	text = spacedDash.ReplaceAllString(text, "-")
	text = strings.ReplaceAll(text, ",", " ")

	var ids []int
	for part := range strings.FieldsSeq(text) {
		first, last, ok := parseRange(part)
		if !ok || last >= count {
			return nil, errShardIDs
		}
		for id := first; id <= last; id++ {
			ids = append(ids, id)
		}
	}
	if len(ids) == 0 {
		return nil, errShardIDs
	}

	slices.Sort(ids)
	return slices.Compact(ids), nil
}

// parseRange reads a range such as "4-7". A single number is a range that starts and ends at that number.
func parseRange(text string) (first, last int, ok bool) {
	firstText, lastText, isRange := strings.Cut(text, "-")
	if !isRange {
		lastText = firstText
	}

	first, firstErr := strconv.Atoi(firstText)
	last, lastErr := strconv.Atoi(lastText)
	if firstErr != nil || lastErr != nil {
		return 0, 0, false
	}
	return first, last, first <= last
}
