package localtime

import (
	_ "embed"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // the host may have no zone files
)

//go:embed zones.txt
var zoneFile string

type zone struct {
	name, key string
	load      func() (*time.Location, error)
}

var zones = sync.OnceValue(func() []zone {
	var all []zone
	for _, name := range strings.Split(strings.TrimSpace(zoneFile), "\n")[1:] {
		all = append(all, zone{name, fold(name), sync.OnceValues(func() (*time.Location, error) { return time.LoadLocation(name) })})
	}
	return all
})

var offsetPattern = regexp.MustCompile(`^(?:utc|gmt)? ?([+-]) ?(0?\d|1[0-4])(?::?(00|30|45))?$`)

// Zone loads a zone by its name, or an offset such as UTC+2, in any letter case.
func Zone(name string) (*time.Location, bool) {
	key := strings.ReplaceAll(strings.ReplaceAll(fold(name), " /", "/"), "/ ", "/")
	if key == "etc/utc" || key == "etc/gmt" {
		key = "utc"
	}
	if parts := offsetPattern.FindStringSubmatch(key); parts != nil {
		hours, _ := strconv.Atoi(parts[2])
		minutes, _ := strconv.Atoi(parts[3])
		seconds, _ := strconv.Atoi(parts[1] + strconv.Itoa(hours*3600+minutes*60))
		return time.FixedZone(fmt.Sprintf("UTC%s%02d:%02d", parts[1], hours, minutes), seconds), true
	}
	if i := slices.IndexFunc(zones(), func(z zone) bool { return z.key == key }); i >= 0 {
		if location, err := zones()[i].load(); err == nil {
			return location, true
		}
	}
	return time.UTC, false
}

// keepsTimeWith reports whether two zones' clocks agree, in winter and in summer.
func keepsTimeWith(a, b string, now time.Time) bool {
	one, _ := Zone(a)
	other, _ := Zone(b)
	return !slices.ContainsFunc([]time.Time{now, now.AddDate(0, 4, 0), now.AddDate(0, 8, 0)}, func(t time.Time) bool {
		return t.In(one).Format(time.DateTime) != t.In(other).Format(time.DateTime)
	})
}
