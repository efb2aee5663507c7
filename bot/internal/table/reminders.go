package table

// DMsClosed reports whether Discord has refused a DM to the player in a seat, during this game.
func (o Outbox) DMsClosed(c Change, seat int) bool {
	closed := false
	o.m.withGame(c.Scope, c.Game, func(_ *entry, t *Table) { closed = t.DMs[seat].Closed })
	return closed
}

// MarkReminderRefused records that Discord refused a reminder by DM to the player in a seat. Unlike a
// refused hand, this is not announced, since reminders go by DM only where the bot cannot post.
func (o Outbox) MarkReminderRefused(c Change, seat int) {
	o.m.withGame(c.Scope, c.Game, func(e *entry, _ *Table) {
		e.saveLazily(func(t *Table) { t.DMs[seat].Closed = true })
	})
}
