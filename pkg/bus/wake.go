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

const trialsSubject = "warren.trials"

// WakeTrials tells every runner that a trial has work.
func (b *Bus) WakeTrials() {
	b.publish(trialsSubject, struct{}{})
}

// OnWakeTrials listens for WakeTrials. handle must not block.
func (b *Bus) OnWakeTrials(handle func()) (stop func(), err error) {
	return subscribe(b, trialsSubject, func(struct{}) { handle() })
}

const chatsSubject = "warren.chats"

// WakeConnectors tells every connector that a chat has work.
func (b *Bus) WakeConnectors() {
	b.publish(chatsSubject, struct{}{})
}

// OnWakeConnectors listens for WakeConnectors. handle must not block.
func (b *Bus) OnWakeConnectors(handle func()) (stop func(), err error) {
	return subscribe(b, chatsSubject, func(struct{}) { handle() })
}

const socketsSubject = "warren.sockets"

// WakeSockets tells every connector that a channel's socket has changed, or is free.
func (b *Bus) WakeSockets() {
	b.publish(socketsSubject, struct{}{})
}

// OnWakeSockets listens for WakeSockets. handle must not block.
func (b *Bus) OnWakeSockets(handle func()) (stop func(), err error) {
	return subscribe(b, socketsSubject, func(struct{}) { handle() })
}
