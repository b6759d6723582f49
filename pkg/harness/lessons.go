package harness

import (
	"context"
	"slices"
	"strings"
	"time"
	"unicode"

	"warren/pkg/agentfile"
	"warren/pkg/journal"
	"warren/pkg/memory"
	"warren/pkg/vfs"
)

const (
	// maxCatalog is how many bytes of descriptions a prompt has, of skills and of subagents each.
	maxCatalog = 32 << 10
	// pinLifetime is no longer than history is sure to be kept. Providers' caches are cold long before.
	pinLifetime = 24 * time.Hour
)

// lessons is the part of the prompt that an agent can change by itself.
type lessons struct {
	memory            string
	skills, subagents []agentfile.Card
}

// lessonsIn leaves out what the run has no tool for.
func (l *loop) lessonsIn(ctx context.Context, files vfs.Reader) (known lessons, err error) {
	known.memory, _, err = memory.Read(ctx, files, memory.Path)
	if known.memory, err = textOrWhyNot(known.memory, err); err != nil {
		return known, err
	}
	var skills agentfile.Skills
	if l.Tools.Find("load_skill_through_path") != nil {
		skills, err = agentfile.ReadSkills(ctx, files)
	}
	var subagents agentfile.Subagents
	if l.Tools.Find("agent_spawn") != nil && err == nil {
		subagents, err = agentfile.ReadSubagents(ctx, files)
	}
	for _, skill := range skills {
		if !skill.Broken && skill.ForModel {
			known.skills = append(known.skills, skill.Card)
		}
	}
	for _, subagent := range subagents {
		if !subagent.Broken && !subagent.Unlisted {
			known.subagents = append(known.subagents, subagent.Card)
		}
	}
	return known, err
}

// catalog gives only the names of those that it has no room to describe.
func catalog(cards []agentfile.Card) string {
	var text strings.Builder
	for _, card := range cards {
		if text.Len() > maxCatalog {
			card.Description = ""
		}
		text.WriteString(strings.TrimSuffix(card.Line(), ": ") + "\n")
	}
	return strings.TrimSpace(text.String())
}

// start commits all that the run's prompt will need of the workspace. What has been learned
// since the last run is told in a note, so that the start of the prompt stays as it was.
func (l *loop) start(ctx context.Context) error {
	head, err := l.Files.PersonalRevision(ctx)
	if err != nil {
		return err
	}
	renew, err := l.outdated(ctx, head)
	if err != nil {
		return err
	}
	started := &journal.RunStarted{PersonalRevision: head}
	if started.Skill, err = l.calledSkill(ctx, head); err != nil {
		return err
	}
	switch {
	case renew, head == l.known:
	case l.message.RetryOf != "": // Its message is in the prompt already, and can take no note.
		started.PersonalRevision = l.known
	default:
		if started.Learned, err = l.learnedUpTo(ctx, head); err != nil {
			return err
		}
	}
	bodies := []journal.Body{{RunStarted: started}}
	if renew {
		bodies = append(bodies, journal.Body{Context: &journal.Context{DefinitionRevision: l.DefinitionRevision, PersonalRevision: head}})
	}
	return l.commit(ctx, Edit{}, bodies...)
}

// outdated reports whether the prompt needs a new start. After a person's edit of
// memory it does, since what they had forgotten must not be sent again.
func (l *loop) outdated(ctx context.Context, head int64) (bool, error) {
	switch {
	case l.context == nil || l.context.DefinitionRevision != l.DefinitionRevision:
		return true, nil
	case head != l.context.PersonalRevision && l.sentAt.Sub(l.pinnedAt) >= pinLifetime:
		return true, nil
	case head == l.known:
		return false, nil
	}
	return l.Files.ChangedByHand(ctx, memory.Path, l.known)
}

func (l *loop) learnedUpTo(ctx context.Context, head int64) (string, error) {
	before, err := l.lessonsIn(ctx, l.at(l.known))
	if err != nil {
		return "", err
	}
	now, err := l.lessonsIn(ctx, l.at(head))
	var note strings.Builder
	for _, kind := range []struct {
		added, removed string
		before, now    string
	}{
		{"You now remember", "You no longer hold", memory.ForPrompt(before.memory), memory.ForPrompt(now.memory)},
		{"New or changed skills", "Skills as they no longer are", catalog(before.skills), catalog(now.skills)},
		{"New or changed subagents", "Subagents as they no longer are", catalog(before.subagents), catalog(now.subagents)},
	} {
		note.WriteString(linesOnlyIn(kind.before, kind.now, kind.removed) + linesOnlyIn(kind.now, kind.before, kind.added))
	}
	return note.String(), err
}

func (l *loop) at(personal int64) vfs.Reader {
	return l.Files.At(vfs.Revisions{Definition: l.DefinitionRevision, Personal: personal})
}

func linesOnlyIn(text, other, heading string) string {
	others := strings.Split(other, "\n")
	slices.Sort(others)
	only := slices.DeleteFunc(strings.Split(text, "\n"), func(line string) bool {
		_, found := slices.BinarySearch(others, line)
		return found || line == ""
	})
	if len(only) == 0 {
		return ""
	}
	return heading + ":\n" + strings.Join(only, "\n") + "\n"
}

// calledSkill returns nil unless the message starts with a slash and the name of a skill.
func (l *loop) calledSkill(ctx context.Context, head int64) (*journal.CalledSkill, error) {
	name, called := strings.CutPrefix(strings.TrimSpace(l.message.Text), "/")
	if !called || l.message.Report != nil || l.Role != nil {
		return nil, nil
	}
	var arguments string
	if end := strings.IndexFunc(name, unicode.IsSpace); end >= 0 {
		name, arguments = name[:end], strings.TrimSpace(name[end:])
	}
	policy, err := l.Gate.Policy(ctx)
	if err != nil {
		return nil, err
	}
	files := &screened{Reader: l.at(head), policy: policy}
	skills, err := agentfile.ReadSkills(ctx, files)
	skill, found := skills.Named(name)
	if err != nil || !found || !skill.ForUser {
		return nil, err
	}
	loaded := &journal.CalledSkill{Folder: skill.Folder()}
	if skill.File.Mount == vfs.MountDefinition {
		loaded.Seen = map[string]string{skill.File.Path: skill.File.Version}
	}
	// The message is in the prompt whole. A skill may repeat its placeholder many times over.
	loaded.Text, err = skill.Load(ctx, files, l.Root, shorten(arguments, agentfile.MaxSize/max(1, strings.Count(skill.Body, "$ARGUMENTS"))))
	return loaded, err
}
