package localtime

import (
	_ "embed"
	"path"
	"slices"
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

func fold(name string) string {
	return strings.Join(strings.Fields(strings.ToLower(strings.ReplaceAll(name, "_", " "))), " ")
}

// Zone finds a zone by its name or its city, in any letter case. Abbreviations
// such as CST are not accepted: they are ambiguous, and ignore summer time.
func Zone(name string) (*time.Location, bool) {
	key := strings.ReplaceAll(strings.ReplaceAll(fold(name), " /", "/"), "/ ", "/")
	i := slices.IndexFunc(zones(), func(z zone) bool { return z.key == key })
	if i < 0 {
		i = slices.IndexFunc(zones(), func(z zone) bool { return isCity(z) && path.Base(z.key) == key })
	}
	if i < 0 {
		return time.UTC, false
	}
	location, err := zones()[i].load()
	if err != nil {
		return time.UTC, false
	}
	return location, true
}

// isCity rules out names such as US/Central and Australia/North, whose last
// part means different zones to different people.
func isCity(z zone) bool {
	area, _, _ := strings.Cut(z.name, "/")
	return !slices.Contains([]string{"US", "Canada", "Brazil", "Chile", "Mexico"}, area) &&
		!slices.Contains([]string{"north", "south", "west", "victoria"}, path.Base(z.key))
}

// popular zones are suggested before others, so that "lon" is not Longyearbyen.
var popular = []string{
	"UTC", "America/Los_Angeles", "America/Denver", "America/Chicago", "America/New_York", "America/Toronto",
	"America/Mexico_City", "America/Sao_Paulo", "Europe/London", "Europe/Paris", "Europe/Madrid", "Europe/Berlin",
	"Europe/Rome", "Europe/Warsaw", "Europe/Istanbul", "Europe/Moscow", "Africa/Lagos", "Africa/Johannesburg",
	"Asia/Kolkata", "Asia/Manila", "Asia/Shanghai", "Asia/Seoul", "Asia/Tokyo", "Australia/Sydney", "Pacific/Auckland",
}

// Suggest lists the zones whose names hold what has been typed, likeliest first.
func Suggest(typed string) []string {
	key := fold(typed)
	if key == "" {
		return slices.Clone(popular)
	}
	var ranks [3][]string
	for _, z := range zones() {
		switch starts := strings.HasPrefix(path.Base(z.key), key); {
		case starts && slices.Contains(popular, z.name):
			ranks[0] = append(ranks[0], z.name)
		case starts:
			ranks[1] = append(ranks[1], z.name)
		case strings.Contains(z.key, key):
			ranks[2] = append(ranks[2], z.name)
		}
	}
	return slices.Concat(ranks[:]...)
}
