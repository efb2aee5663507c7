package fakediscord

// These are Discord's numbers for the two types of component in a modal. A label wraps a text input.
const (
	componentTextInput = 4
	componentLabel     = 18
)

// These are Discord's numbers for the styles of a text input.
const (
	inputOneLine   = 1
	inputParagraph = 2
)

// These are Discord's limits on a modal, in characters.
const (
	maxModalTitle  = 45
	maxInputLabel  = 45
	maxInputLength = 4000
)

// Modal is a form that the bot has opened for a user. The stand-in supports only forms with a single text input.
type Modal struct {
	ID     string       `json:"custom_id"`
	Title  string       `json:"title"`
	Labels []modalLabel `json:"components"`
}

type modalLabel struct {
	Type  int        `json:"type"`
	Label string     `json:"label"`
	Input modalInput `json:"component"`
}

type modalInput struct {
	Type      int    `json:"type"`
	ID        string `json:"custom_id"`
	Style     int    `json:"style"`
	MaxLength int    `json:"max_length"`
}

func (l modalLabel) isValid() bool {
	return l.Type == componentLabel && isFilled(l.Label, maxInputLabel) && l.Input.isValid()
}

func (i modalInput) isValid() bool {
	styleIsKnown := i.Style == inputOneLine || i.Style == inputParagraph
	lengthIsAllowed := i.MaxLength >= 0 && i.MaxLength <= maxInputLength
	return i.Type == componentTextInput && isFilled(i.ID, maxCustomID) && styleIsKnown && lengthIsAllowed
}

func (in *Interaction) openModal(raw []byte) *Refusal {
	modal, refusal := decode[Modal](raw)
	if refusal != nil {
		return refusal
	}
	if !isFilled(modal.ID, maxCustomID) || !isFilled(modal.Title, maxModalTitle) || len(modal.Labels) != 1 {
		return badBody("a modal has an id, a title of up to %d characters and one input", maxModalTitle)
	}
	if !modal.Labels[0].isValid() {
		return badBody("the modal's input breaks a limit")
	}
	in.Modal = &modal
	return nil
}

// Submit fills in and sends the modal with which the bot answered the opener, however long ago that was. Submit does
// not check the length of the words, because the bot must not trust a client to do so.
func (s *Server) Submit(opener *Interaction, words string) (*Interaction, error) {
	s.mu.Lock()
	defer s.mu.Unlock()

	modal := opener.Modal
	if modal == nil {
		return nil, complain("There is no form to fill in.")
	}

	// Discord numbers a modal's components from 1.
	input := object{"type": componentTextInput, "id": 2, "custom_id": modal.Labels[0].Input.ID, "value": words}
	label := object{"type": componentLabel, "id": 1, "component": input}
	data := object{"custom_id": modal.ID, "components": []object{label}}
	return s.sendInteraction(opener.user, opener.channel, kindModalSubmit, data, opener.original)
}
