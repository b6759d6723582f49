package agent

import (
	"context"
	"slices"

	"warren/pkg/access"
	"warren/pkg/agentfile"
	"warren/pkg/tally"
	"warren/pkg/vfs"
)

// Score is a version, and how it has done. Of one that retention has deleted, only the number is known.
type Score struct {
	Version Version
	Tally   tally.Tally
}

// Revision is that of the version's definition, or zero if that has been deleted.
func (s Score) Revision() int64 { return s.Version.revision }

// Scores lists from the version with this number, or with zero from the latest, backwards.
func (c *Catalog) Scores(ctx context.Context, agent access.Agent, from int32, most int) ([]Score, error) {
	now, published, err := standing(ctx, c.store.Read(), agent)
	if err != nil {
		return nil, err
	}
	newest := now.Version
	if from > 0 {
		newest = min(from, newest)
	}
	oldest := max(newest-int32(most)+1, 1)
	kept, err := versions(ctx, c.store.Read(), agent, newest, most)
	if err != nil {
		return nil, err
	}
	tallies, err := tally.Read(ctx, c.store.Read(), agent, oldest, newest)
	if err != nil {
		return nil, err
	}
	var scores []Score
	for number := newest; number >= oldest; number-- {
		score := Score{Version: Version{Number: number}, Tally: tallies[number]}
		if i := slices.IndexFunc(kept, func(v Version) bool { return v.Number == number }); i >= 0 {
			score.Version = kept[i]
		}
		scores = append(scores, score)
	}
	if len(scores) > 0 && newest == now.Version {
		err = c.addUnusedSkills(ctx, agent, published, &scores[0].Tally)
	}
	return scores, err
}

// addUnusedSkills reads files, so it is only for the version that is published, where something can still be done about them.
func (c *Catalog) addUnusedSkills(ctx context.Context, agent access.Agent, revision int64, to *tally.Tally) error {
	skills, err := agentfile.ReadSkills(ctx, c.workspaces.Open(agent).At(vfs.Revisions{Definition: revision}))
	for _, skill := range skills {
		used := slices.ContainsFunc(to.Skills, func(counted tally.Skill) bool { return counted.Folder == skill.Folder() })
		if !used && !skill.Broken && skill.File.Mount == vfs.MountDefinition {
			to.Skills = append(to.Skills, tally.Skill{Folder: skill.Folder()})
		}
	}
	return err
}

// DraftTally is of all that editors have run, on whatever the draft then was.
func (c *Catalog) DraftTally(ctx context.Context, agent access.Agent) (tally.Tally, error) {
	tallies, err := tally.Read(ctx, c.store.Read(), agent, tally.Draft, tally.Draft)
	return tallies[tally.Draft], err
}
