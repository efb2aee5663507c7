package chaos_test

import (
	"regexp"
	"slices"
	"strings"

	"liarsbot/bot/internal/bottest"
)

var (
	// removalPattern captures who removed whom. Only a game's players and its audience are shown by name.
	removalPattern = regexp.MustCompile(`(\S+) removed (A ghost|the Liar|[\w<@>]+)`)
	// audiencePattern matches the lines that name people who need not have a seat.
	audiencePattern = regexp.MustCompile(`(Doubted|Sharpest eye|\S+ removed ).*`)
	// honourPattern matches a trophy or a medal, with the names that follow it.
	honourPattern = regexp.MustCompile(`[🏆🥇🥈🥉][^·.\n]*`)
)

// publicMessages returns the table's public messages in order, without any that a fault made the bot repeat.
func (c *moderation) publicMessages() []bottest.Message {
	seen, _ := c.Discord.Seen(nil)
	wasPosted := map[string]bool{}
	return slices.DeleteFunc(seen, func(m bottest.Message) bool {
		if m.Channel != c.channel.ID || m.Only != "" {
			return true
		}
		identity := m.Content
		if proof := bottest.ProofButtonID(m); proof != "" {
			identity = proof
		}
		isRepeat := wasPosted[identity]
		wasPosted[identity] = true
		return isRepeat
	})
}

// auditErasures checks that nobody who was told that they had been erased is in any file.
func (c *moderation) auditErasures(files map[string]string) {
	for _, u := range c.erased {
		for name, content := range files {
			if strings.Contains(name+content, u.ID) || strings.Contains(content, `"`+u.Name+`"`) {
				c.T.Errorf("%s was erased, and is in %s", u.Name, name)
			}
		}
	}
}

// auditSpeech checks that no player's words were posted while speech was off. It returns how many messages had to
// leave such words out.
func (c *moderation) auditSpeech() (withheld int) {
	for _, m := range c.publicMessages() {
		isDuring := func(s silence) bool { return m.Order > s.after && (s.until == 0 || m.Order <= s.until) }
		// A lobby's message is edited, so what it says now may date from after speech came back.
		if !slices.ContainsFunc(c.silences, isDuring) || strings.Contains(m.Content, "Aboard:") {
			continue
		}
		if strings.Contains(m.Content, playersWords) {
			c.T.Errorf("a player's words were posted with speech off:\n%s", m.Content)
		}
		if strings.Contains(m.Content, " tokens") {
			withheld++
		}
	}
	return withheld
}

// auditAuthority checks that nobody who was thrown out took a medal, and that nobody gained anything from a game in
// which one player removed another. It returns how many such removals it saw.
func (c *moderation) auditAuthority() (removals int) {
	for _, end := range c.bannedAtSeasonEnds {
		c.wantNoHonour(end.user.Name, end.podiums)
	}

	var thrownOut []string
	isVoid, managerPlays := false, false
	for _, m := range c.publicMessages() {
		namesManager := strings.Contains(audiencePattern.ReplaceAllString(m.Content, ""), c.manager().Name)
		if strings.Contains(m.Content, "Aboard:") || strings.Contains(m.Content, "**Liar's Shuffle** · ") {
			thrownOut = nil
			isVoid = false
			managerPlays = namesManager
			continue
		}
		if strings.Contains(m.Content, "The champions") {
			continue
		}

		managerPlays = managerPlays || namesManager
		if removal := removalPattern.FindStringSubmatch(m.Content); removal != nil {
			by, removed := removal[1], removal[2]
			thrownOut = append(thrownOut, removed)
			if managerPlays && by == c.manager().Name && namePattern.MatchString(removed) {
				isVoid = true
				removals++
			}
		}
		for _, name := range thrownOut {
			c.wantNoHonour(name, m.Content)
		}
		if isVoid && (honourPattern.MatchString(m.Content) || strings.Contains(m.Content, "Play debt")) {
			c.T.Errorf("someone gained from a game in which the manager removed a rival:\n%s", m.Content)
		}
	}
	return removals
}

func (c *moderation) wantNoHonour(name, content string) {
	for _, honour := range honourPattern.FindAllString(content, -1) {
		// In "🏆 Ana beats Ben", the trophy is only Ana's.
		honoured, _, _ := strings.Cut(honour, " beats ")
		if strings.Contains(honoured, name) {
			c.T.Errorf("%s was thrown out, and was honoured:\n%s", name, content)
		}
	}
}

// auditPromises runs the audits of every moderated table, and checks that they had something to find.
func (c *chaos) auditPromises() {
	files := savedFiles(c.Harness)
	var erasures, silences, withheld, removals int
	for _, m := range c.moderations() {
		m.auditErasures(files)
		withheld += m.auditSpeech()
		removals += m.auditAuthority()
		erasures += len(m.erased)
		silences += len(m.silences)
	}

	c.T.Logf("%d erasures; %d rivals removed; %d silences; %d words withheld", erasures, removals, silences, withheld)
	if erasures == 0 || silences == 0 {
		c.T.Error("the managers did too little")
	}
}

func (c *chaos) moderations() []*moderation {
	var all []*moderation
	for _, table := range c.tables {
		if table.moderation != nil {
			all = append(all, table.moderation)
		}
	}
	return all
}

// erasedNames lists the names of the users who were erased, whose hands and wins can no longer be checked.
func (c *chaos) erasedNames() []string {
	var names []string
	for _, m := range c.moderations() {
		for _, u := range m.erased {
			names = append(names, u.Name)
		}
	}
	return names
}

// isModerated reports whether a server is one of those in which players are erased.
func (c *chaos) isModerated(guild string) bool {
	return slices.ContainsFunc(c.moderations(), func(m *moderation) bool { return m.channel.Guild == guild })
}
