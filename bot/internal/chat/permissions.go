package chat

// Permissions is a set of Discord's permission bits.
type Permissions uint64

// These are the permissions that the bot asks for or looks at.
const (
	Administrator   Permissions = 1 << 3
	ManageServer    Permissions = 1 << 5
	ViewChannel     Permissions = 1 << 10
	SendMessages    Permissions = 1 << 11
	ManageMessages  Permissions = 1 << 13
	AttachFiles     Permissions = 1 << 15
	Connect         Permissions = 1 << 20
	ManageThreads   Permissions = 1 << 34
	CreateThreads   Permissions = 1 << 35
	SendInThreads   Permissions = 1 << 38
	UseExternalApps Permissions = 1 << 50
)

// BotPermissions is what the bot's invite link asks for.
const BotPermissions = ViewChannel | SendMessages | AttachFiles | CreateThreads | SendInThreads

// Has reports whether p allows everything in wanted. An administrator is allowed everything.
func (p Permissions) Has(wanted Permissions) bool {
	return p&wanted == wanted || p&Administrator != 0
}
