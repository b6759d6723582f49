package workspace

import (
	"cmp"
	"slices"

	"warren/pkg/fault"
)

// LearningMode is what becomes of what an agent learns. Empty means [LearnAutomatically].
type LearningMode string

// The modes.
const (
	LearnAutomatically LearningMode = "automatic"
	LearnAfterReview   LearningMode = "review"
	LearnNothing       LearningMode = "off"
)

// LearningPolicy has a mode for each kind of lesson.
type LearningPolicy struct {
	Memory    LearningMode `json:"memory"`
	Skills    LearningMode `json:"skills"`
	Subagents LearningMode `json:"subagents"`
}

// Or fills in the modes that it leaves empty from another.
func (p LearningPolicy) Or(other LearningPolicy) LearningPolicy {
	return LearningPolicy{Memory: cmp.Or(p.Memory, other.Memory), Skills: cmp.Or(p.Skills, other.Skills), Subagents: cmp.Or(p.Subagents, other.Subagents)}
}

func (p LearningPolicy) check() error {
	return cmp.Or(p.Memory.check("memory"), p.Skills.check("skills"), p.Subagents.check("subagents"))
}

func (m LearningMode) check(kind string) error {
	if !slices.Contains([]LearningMode{"", LearnAutomatically, LearnAfterReview, LearnNothing}, m) {
		return fault.New(fault.Invalid, "invalid_field", "learning.%s must be automatic, review or off", kind)
	}
	return nil
}
