package fakediscord

import (
	"bytes"
	"image/png"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

const (
	maxContent = 2000
	ephemeral  = 64
	noEmbeds   = 4
	silent     = 4096
)

// Component types.
const (
	Row    = 1
	Button = 2
	Menu   = 3
)

// Component is a row, a button or a menu.
type Component struct {
	Type        int         `json:"type"`
	Components  []Component `json:"components,omitempty"`
	ID          string      `json:"custom_id,omitempty"`
	Label       string      `json:"label,omitempty"`
	Style       int         `json:"style,omitempty"`
	URL         string      `json:"url,omitempty"`
	Disabled    bool        `json:"disabled,omitempty"`
	Placeholder string      `json:"placeholder,omitempty"`
	Options     []MenuItem  `json:"options,omitempty"`
	MinValues   int         `json:"min_values,omitempty"`
	MaxValues   int         `json:"max_values,omitempty"`
}

// MenuItem is one of a menu's options.
type MenuItem struct {
	Label string `json:"label"`
	Value string `json:"value"`
}

// A messageBody's nil fields are those left out, which an edit leaves alone.
type messageBody struct {
	Content     *string      `json:"content"`
	Components  *[]Component `json:"components"`
	Attachments *[]struct {
		ID          string `json:"id"`
		Filename    string `json:"filename"`
		Description string `json:"description"`
	} `json:"attachments"`
	Mentions *struct {
		Parse []string `json:"parse"`
		Users []string `json:"users"`
	} `json:"allowed_mentions"`
	Flags        int    `json:"flags"`
	Nonce        string `json:"nonce"`
	EnforceNonce bool   `json:"enforce_nonce"`
}

func length(s string) int { return utf8.RuneCountInString(s) }

func filled(s string, most int) bool { return s != "" && length(s) <= most }

// apply checks a body and writes it onto a new or edited message.
func (s *Server) apply(m *Message, c *Channel, raw []byte, uploads []File) (messageBody, *Refusal) {
	body, refusal := decode[messageBody](raw)
	if refusal != nil {
		return body, refusal
	}
	if body.Content != nil {
		m.Content = strings.TrimSpace(*body.Content)
	}
	m.Silent, m.Unfurls = m.Silent || body.Flags&silent != 0, body.Flags&noEmbeds == 0 && m.Edits == 0
	if body.Components != nil {
		m.Components = *body.Components
	}
	switch {
	case length(m.Content) > maxContent:
		return body, badBody("content is %d characters", length(m.Content))
	case length(body.Nonce) > 25, body.EnforceNonce && body.Nonce == "":
		return body, badBody("a nonce is 1 to 25 characters")
	case body.Flags&^(ephemeral|noEmbeds|silent) != 0:
		return body, badBody("unsupported flags")
	case len(uploads) > 0 && c.Guild != "" && s.guilds[c.Guild] && c.BotMay&Attach == 0:
		return body, refuse(http.StatusForbidden, 50013, "Missing Permissions")
	}
	for _, refusal := range []*Refusal{checkRows(m.Components), body.attach(m, uploads), body.ping(m), s.filter(c, m)} {
		if refusal != nil {
			return body, refusal
		}
	}
	if m.Content == "" && len(m.Files) == 0 && len(m.Components) == 0 {
		return body, refuse(http.StatusBadRequest, 50006, "Cannot send an empty message")
	}
	return body, nil
}

func (body messageBody) attach(m *Message, uploads []File) *Refusal {
	for i := range uploads {
		size, err := png.DecodeConfig(bytes.NewReader(uploads[i].Data))
		if err != nil || len(uploads[i].Data) > 10<<20 || i >= 10 {
			return badBody("up to 10 files, each a PNG of at most 10 MiB")
		}
		uploads[i].Width, uploads[i].Height = size.Width, size.Height
		uploads[i].id = offset(BotID, 100*m.Edits+i)
	}
	if body.Attachments == nil {
		m.Files = slices.Concat(m.Files, uploads)
		return nil
	}
	old := m.Files
	m.Files = nil
	for _, a := range *body.Attachments {
		if i := slices.IndexFunc(old, func(f File) bool { return f.id == a.ID }); i >= 0 {
			m.Files = append(m.Files, old[i])
			continue
		}
		i, err := strconv.Atoi(a.ID)
		if err != nil || i < 0 || i >= len(uploads) || uploads[i].Name != a.Filename || length(a.Description) > 1024 {
			return badBody("attachment %q matches no file, or its description is too long", a.ID)
		}
		uploads[i].Alt = a.Description
		m.Files = append(m.Files, uploads[i])
	}
	return nil
}

// Discord finds mentions without regard to backslashes.
var mentionPattern = regexp.MustCompile(`<@!?(\d+)>|@(everyone|here)`)

func (body messageBody) ping(m *Message) *Refusal {
	parse, users := []string{"users", "everyone"}, []string(nil)
	if body.Mentions != nil {
		parse, users = body.Mentions.Parse, body.Mentions.Users
	}
	if len(users) > 100 || len(users) > 0 && slices.Contains(parse, "users") {
		return badBody("allowed_mentions lists too many users, or lists and parses them")
	}
	m.Pings = nil
	if !strings.Contains(m.Content, "@") {
		return nil
	}
	for _, found := range mentionPattern.FindAllStringSubmatch(m.Content, -1) {
		if found[2] != "" && slices.Contains(parse, "everyone") {
			m.Pings = append(m.Pings, "everyone")
		} else if found[1] != "" && (slices.Contains(parse, "users") || slices.Contains(users, found[1])) {
			m.Pings = append(m.Pings, found[1])
		}
	}
	return nil
}

func checkRows(rows []Component) *Refusal {
	if len(rows) > 5 {
		return badBody("%d rows", len(rows))
	}
	var ids []string
	for _, row := range rows {
		if row.Type != Row || len(row.Components) == 0 || len(row.Components) > 5 {
			return badBody("a row holds 1 to 5 controls")
		}
		for _, c := range row.Components {
			if c.ID != "" && slices.Contains(ids, c.ID) {
				return badBody("custom_id %q is used twice", c.ID)
			}
			ids = append(ids, c.ID)
			if valid := c.Type == Button && c.validButton() || c.Type == Menu && len(row.Components) == 1 && c.validMenu(); !valid {
				return badBody("control %q breaks a limit, or is a menu that shares its row", c.ID)
			}
		}
	}
	return nil
}

func (c Component) validButton() bool {
	const link = 5
	if c.Style == link {
		return filled(c.Label, 80) && c.ID == "" && strings.HasPrefix(c.URL, "https://") && length(c.URL) <= 512
	}
	return filled(c.Label, 80) && filled(c.ID, 100) && c.URL == "" && c.Style >= 1 && c.Style < link
}

func (c Component) validMenu() bool {
	for i, o := range c.Options {
		if !filled(o.Label, 100) || !filled(o.Value, 100) ||
			slices.ContainsFunc(c.Options[:i], func(earlier MenuItem) bool { return earlier.Value == o.Value }) {
			return false
		}
	}
	return filled(c.ID, 100) && length(c.Placeholder) <= 150 && len(c.Options) >= 1 && len(c.Options) <= 25 &&
		c.MinValues <= max(c.MaxValues, 1) && c.MaxValues <= len(c.Options)
}
