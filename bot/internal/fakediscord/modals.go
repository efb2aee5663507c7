package fakediscord

const label, textInput = 18, 4

// Modal is a form that the bot has put before a user. Only one text input is supported.
type Modal struct {
	ID     string `json:"custom_id"`
	Title  string `json:"title"`
	Labels []struct {
		Type  int    `json:"type"`
		Label string `json:"label"`
		Input struct {
			Type      int    `json:"type"`
			ID        string `json:"custom_id"`
			Style     int    `json:"style"`
			MaxLength int    `json:"max_length"`
		} `json:"component"`
	} `json:"components"`
}

func (in *Interaction) openModal(data []byte) *Refusal {
	m, refusal := decode[Modal](data)
	if refusal != nil {
		return refusal
	}
	if !filled(m.ID, 100) || !filled(m.Title, 45) || len(m.Labels) != 1 {
		return badBody("a modal has an id, a title of up to 45 characters and one input")
	}
	if l := m.Labels[0]; l.Type != label || !filled(l.Label, 45) || l.Input.Type != textInput || !filled(l.Input.ID, 100) ||
		l.Input.Style < 1 || l.Input.Style > 2 || l.Input.MaxLength < 0 || l.Input.MaxLength > 4000 {
		return badBody("the modal's input breaks a limit")
	}
	in.Modal = &m
	return nil
}

// Submit fills in the modal that answered an interaction, however long ago. The
// length is left to the bot to check, since a client need not.
func (s *Server) Submit(opener *Interaction, words string) (*Interaction, error) {
	defer s.lock()()
	m := opener.Modal
	if m == nil {
		return nil, errorf("There is no form to fill in.")
	}
	input := object{"type": textInput, "id": 2, "custom_id": m.Labels[0].Input.ID, "value": words}
	return s.interact(opener.user, opener.channel, submit, object{"custom_id": m.ID, "components": []object{{"type": label, "id": 1, "component": input}}}, opener.original)
}
