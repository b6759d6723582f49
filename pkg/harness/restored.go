package harness

import "warren/pkg/tool"

// mayRepeatLostWork reports whether a restored run may have made this call after its
// backup was taken. Nothing records what it did then, so any call that acts outside
// may. A subagent's own calls are judged in their turn, and what confirms asks anyway.
func (l *loop) mayRepeatLostWork(a *attempt) bool {
	effect := a.invocation.Tool.Effect
	return l.RestoredSeq != nil && effect.Outside() && effect != tool.Delegated && !a.described.Confirms
}

// warnedOfRepeat reports whether the user knew that the call may have run. An
// approval that is in a backup may have been used up since, whatever it said.
func (l *loop) warnedOfRepeat(answered *approval) bool {
	return answered.mayRepeat && (l.RestoredSeq == nil || answered.seq > *l.RestoredSeq)
}
