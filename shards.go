package main

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	spacedDash  = regexp.MustCompile(`\s*-\s*`)
	errShardIDs = invalid("SHARD_IDS", "numbers below SHARD_COUNT, such as 0,1 or 4-7")
)

// shards reads a count, and ids such as "0,1" or "4-7".
func shards(countText, idsText string) (count int, ids []int, err error) {
	if countText == "" && idsText == "" {
		return 0, nil, nil
	}
	if count, err = strconv.Atoi(countText); err != nil || count < 1 || count > maxShards {
		return 0, nil, invalid("SHARD_COUNT", fmt.Sprintf("a number from 1 to %d, and set whenever SHARD_IDS is", maxShards))
	}
	for part := range strings.FieldsSeq(strings.ReplaceAll(spacedDash.ReplaceAllString(idsText, "-"), ",", " ")) {
		from, to, isRange := strings.Cut(part, "-")
		if !isRange {
			to = from
		}
		first, badFirst := strconv.Atoi(from)
		last, badLast := strconv.Atoi(to)
		if badFirst != nil || badLast != nil || last < first || last >= count {
			return 0, nil, errShardIDs
		}
		for id := first; id <= last; id++ {
			ids = append(ids, id)
		}
	}
	if ids == nil && idsText != "" {
		return 0, nil, errShardIDs
	}
	slices.Sort(ids)
	return count, slices.Compact(ids), nil
}
