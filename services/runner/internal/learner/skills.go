package learner

import (
	"context"
	_ "embed"
	"regexp"
	"strconv"
	"strings"
	"time"

	"warren/pkg/agentfile"
	"warren/pkg/lesson"
	"warren/pkg/memory"
	"warren/pkg/vfs"
)

var (
	//go:embed review.md
	reviewPrompt string
	//go:embed write_skill.md
	writeSkillPrompt string
)

const (
	// leastSteps is the fewest calls that make a procedure.
	leastSteps = 3
	// staleAfter is how long a skill that the agent made may go unused.
	staleAfter = 90 * 24 * time.Hour
)

var (
	newProcedure  = regexp.MustCompile(`(?m)^\W*NEW\W*?[:：]\s*(\S.*)$`)
	sameProcedure = regexp.MustCompile(`(?m)^\W*AGAIN\W+(\d{1,4})\W+([a-z0-9][a-z0-9._-]*[a-z0-9])(?:[^\w\n]*?[:：](.*))?`)
)

// review stages a note of new work, or a skill for work that has recurred.
func (s *sitting) review(ctx context.Context, files vfs.FS, read *stretch) (reason string, _ error) {
	if read.steps < leastSteps || read.skilled || !s.may(skillTool, memory.ProceduresPath) {
		return "", nil
	}
	book := memory.Open(files)
	noted, err := book.Entries(ctx, memory.ProceduresPath)
	if err != nil {
		return "", err
	}
	skills, err := agentfile.ReadSkills(ctx, files)
	if err != nil {
		return "", err
	}
	var listed strings.Builder
	for _, skill := range skills {
		if !skill.Broken && listed.Len() < s.room()/4 {
			listed.WriteString(skill.Line() + "\n")
		}
	}
	noted = latest(noted, s.room()/4)
	refused, err := s.refused(ctx, lesson.Skill)
	if err != nil {
		return "", err
	}
	answer, err := s.ask(ctx, reviewPrompt, "<skills>\n"+listed.String()+"</skills>\n<procedures>\n"+numbered(noted)+"</procedures>\n"+refused+read.work.String())
	if err != nil {
		return "", err
	}
	if again := sameProcedure.FindStringSubmatch(answer); again != nil {
		if number, _ := strconv.Atoi(again[1]); number >= 1 && number <= len(noted) {
			if err := s.inherit(ctx, noted[number-1]); err != nil {
				return "", err
			}
			return again[3], s.writeSkill(ctx, files, read, skills, again[2])
		}
	} else if first := newProcedure.FindStringSubmatch(answer); first != nil {
		if _, err := book.Append(ctx, memory.ProceduresPath, memory.Entry{Text: strings.TrimSpace(first[1]), Source: read.source()}); err != nil {
			return "", err
		}
		if err := book.Trim(ctx, memory.ProceduresPath); err != nil {
			return "", err
		}
	}
	return "", book.Save(ctx)
}

// inherit makes the pass untrusted if the conversation that a procedure was noted from is, or can no longer be told not to be.
func (s *sitting) inherit(ctx context.Context, procedure memory.Entry) error {
	if procedure.ConversationID == "" {
		return nil
	}
	trusted, err := s.Store.Read().IsTrusted(ctx, procedure.ConversationID)
	s.pupil.Untrusted = s.pupil.Untrusted || !trusted
	return err
}

// writeSkill merges into a skill of that name if the agent made it. One that a person has had a hand in is left alone.
func (s *sitting) writeSkill(ctx context.Context, files vfs.FS, read *stretch, skills agentfile.Skills, name string) error {
	question, path := read.work.String(), agentfile.SkillsFolder+"/"+name+"/"+agentfile.SkillFile
	existing, exists := skills.Named(name)
	if exists {
		if own, err := s.selfMade(ctx, existing); err != nil || !own {
			return err
		}
		name, path = existing.Name, existing.File.Path
		question = "<skill>\n" + existing.Description + "\n\n" + existing.Body + "\n</skill>\n" + question
	} else if _, taken := skills.In(agentfile.SkillsFolder + "/" + name); taken {
		return nil
	} else if err := agentfile.CheckName(name); err != nil {
		return err
	}
	if !s.may(skillTool, path) || s.refusals.Skill(strings.TrimSuffix(path, "/"+agentfile.SkillFile)) {
		return nil
	}
	answer, err := s.ask(ctx, writeSkillPrompt, question)
	if err != nil {
		return err
	}
	description, body, _ := strings.Cut(answer, "\n")
	if len(body) < len(existing.Body)/2 {
		return errUnanswered // It would lose more than it adds.
	}
	text, err := agentfile.Header{Name: name, Description: description}.File(body)
	if err != nil {
		return err
	}
	return files.Write(ctx, path, existing.File.Version, strings.NewReader(text))
}

func (s *sitting) selfMade(ctx context.Context, skill agentfile.Skill) (bool, error) {
	if skill.File.Mount != vfs.MountPersonal || s.policy.Hides(skill.File.Path) {
		return false, nil
	}
	byHand, err := s.workspace.ChangedByHand(ctx, skill.File.Path, 0)
	return !byHand, err
}

// archiveStale makes a revision for each, so that each can be undone.
func (s *sitting) archiveStale(ctx context.Context) error {
	skills, err := agentfile.ReadSkills(ctx, s.workspace)
	if err != nil {
		return err
	}
	uses, err := s.workspace.SkillUses(ctx)
	if err != nil {
		return err
	}
	for _, skill := range skills {
		if idle := min(time.Since(skill.File.Modified), time.Since(uses[skill.Folder()].Last)); idle >= staleAfter && !skill.Broken {
			if err := s.archive(ctx, skill); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *sitting) archive(ctx context.Context, skill agentfile.Skill) error {
	if own, err := s.selfMade(ctx, skill); err != nil || !own || !s.may(skillTool, skill.File.Path) {
		return err
	}
	work, err := s.prepare(ctx, lesson.Skill, func(files vfs.FS) (string, error) { return "", skill.Archive(ctx, files) })
	if err != nil {
		return err
	}
	return passOver(s.commit(ctx, "archive", nil, work))
}
