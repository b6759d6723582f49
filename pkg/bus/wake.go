package bus

const wakeSubject = "warren.wake"

// Wake tells every runner that there is a ready run which no runner has been offered.
func (b *Bus) Wake() {
	b.publish(wakeSubject, struct{}{})
}

// OnWake listens for Wake. handle must not block.
func (b *Bus) OnWake(handle func()) (stop func(), err error) {
	return subscribe(b, wakeSubject, func(struct{}) { handle() })
}
