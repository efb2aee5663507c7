package fakediscord

import "strings"

// These are Discord's numbers for the types of Component.
const (
	Row    = 1
	Button = 2
	Menu   = 3
)

// Buttons that send an interaction have the styles from stylePrimary to styleDanger. A styleLink button opens a URL.
const (
	stylePrimary = 1
	styleDanger  = 4
	styleLink    = 5
)

// These are Discord's limits on a message's controls. The limits on text count characters.
const (
	maxRows           = 5
	maxControlsPerRow = 5
	maxCustomID       = 100
	maxButtonLabel    = 80
	maxButtonURL      = 512
	maxMenuItems      = 25
	maxMenuItemText   = 100
	maxPlaceholder    = 150
)

// Component is a row, a button or a menu, according to its Type.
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

// MenuItem is one entry in a menu.
type MenuItem struct {
	Label       string `json:"label"`
	Value       string `json:"value"`
	Description string `json:"description,omitempty"`
	// Default says that the menu shows this entry as already picked.
	Default bool `json:"default,omitempty"`
}

// checkRows refuses a message's rows of controls if they break any of Discord's rules.
func checkRows(rows []Component) *Refusal {
	if len(rows) > maxRows {
		return badBody("%d rows", len(rows))
	}

	usedIDs := map[string]bool{}
	for _, row := range rows {
		if row.Type != Row || len(row.Components) == 0 || len(row.Components) > maxControlsPerRow {
			return badBody("a row holds 1 to 5 controls")
		}
		for _, control := range row.Components {
			if control.ID != "" && usedIDs[control.ID] {
				return badBody("custom_id %q is used twice", control.ID)
			}
			usedIDs[control.ID] = true
			if !control.isValidIn(row) {
				return badBody("control %q breaks a limit, or is a menu that shares its row", control.ID)
			}
		}
	}
	return nil
}

func (c Component) isValidIn(row Component) bool {
	switch c.Type {
	case Button:
		return c.isValidButton()
	case Menu:
		hasRowToItself := len(row.Components) == 1
		return hasRowToItself && c.isValidMenu()
	default:
		return false
	}
}

func (c Component) isValidButton() bool {
	if !isFilled(c.Label, maxButtonLabel) {
		return false
	}
	if c.Style == styleLink {
		return c.ID == "" && strings.HasPrefix(c.URL, "https://") && length(c.URL) <= maxButtonURL
	}
	styleIsKnown := c.Style >= stylePrimary && c.Style <= styleDanger
	return styleIsKnown && c.URL == "" && isFilled(c.ID, maxCustomID)
}

func (c Component) isValidMenu() bool {
	if !isFilled(c.ID, maxCustomID) || length(c.Placeholder) > maxPlaceholder {
		return false
	}
	if len(c.Options) == 0 || len(c.Options) > maxMenuItems {
		return false
	}
	if c.MinValues > c.mostPicks() || c.MaxValues > len(c.Options) {
		return false
	}

	usedValues := map[string]bool{}
	for _, item := range c.Options {
		fits := isFilled(item.Label, maxMenuItemText) && isFilled(item.Value, maxMenuItemText)
		if !fits || length(item.Description) > maxMenuItemText || usedValues[item.Value] {
			return false
		}
		usedValues[item.Value] = true
	}
	return true
}

// fewestPicks returns how many entries a user must pick from a menu. Discord's default is 1.
func (c Component) fewestPicks() int {
	return max(c.MinValues, 1)
}

// mostPicks returns how many entries a user may pick from a menu. Discord's default is 1.
func (c Component) mostPicks() int {
	return max(c.MaxValues, 1)
}
