package chat

// Message is a message to send.
type Message struct {
	Content string
	// Ping lists the users who are notified. A mention of anyone else only shows their name.
	Ping    []ID
	Rows    []Row
	Picture *Picture
	// Silent asks Discord to deliver the message without a push notification.
	Silent bool
}

// Modal is a dialog that asks the user for one line of text.
type Modal struct {
	ID    string
	Title string
	Label string
	// Max is the most characters that the user may type.
	Max int
}

// Picture is a PNG to attach to a message.
type Picture struct {
	Name string
	// Alt describes the picture for a screen reader.
	Alt string
	// Draw returns the PNG. It is a function so that a picture that is never sent is never drawn.
	Draw func() []byte
}

// Row is one line of controls under a message. It holds up to five buttons, or one menu.
type Row struct {
	Buttons []Button
	Menu    *Menu
}

// Style is a button's colour.
type Style int

// The styles have the numbers that Discord gives them.
const (
	Primary Style = iota + 1
	Secondary
	Success
	Danger
	Link
)

// Button is a button under a message. A button of style Link has a URL, and any other has an ID.
type Button struct {
	Label    string
	Style    Style
	ID       string
	URL      string
	Disabled bool
}

// Menu is a drop-down list under a message.
type Menu struct {
	ID          string
	Placeholder string
	Choices     []Choice
	// Picks is the exact number of choices that the user must take.
	Picks int
}

// Choice is one of the values that a menu or a command's option offers.
type Choice struct {
	Label string
	Value string
}
