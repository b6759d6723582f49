package agent

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"warren/pkg/access"
	"warren/pkg/audit"
	"warren/pkg/fault"
	"warren/pkg/proposal"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/workspace"
)

const maxNoteLength = 2000

// Version is a revision of the definition that was published.
type Version struct {
	Number int32
	Note   string
	// Publisher is empty if that user has been deleted.
	Publisher string
	// Restores is the version that this one rolled back to, or zero.
	Restores int32
	Created  time.Time

	revision int64
}

// Standing is a revision of the draft, and the version that is published meanwhile.
type Standing struct {
	Revision int64
	Version  int32
}

// Publication is what an editor asks to publish.
type Publication struct {
	Note string
	// Seen is what the editor has looked at. Its fields that are not zero must still hold.
	Seen Standing
	// PersonalPaths are moved into the definition first.
	PersonalPaths []string
}

// Publish makes the draft the latest version, unless that has the same files already.
func (c *Catalog) Publish(ctx context.Context, agent access.Agent, publication Publication) (version Version, err error) {
	if err := fault.CheckText("note", publication.Note, 0, maxNoteLength); err != nil {
		return Version{}, err
	}
	err = c.change(ctx, agent, access.Edit, func(tx *db.Queries, agent access.Agent) error {
		version, err = c.publish(ctx, tx, agent, publication)
		return err
	})
	return version, err
}

func (c *Catalog) publish(ctx context.Context, tx *db.Queries, agent access.Agent, publication Publication) (Version, error) {
	draft, err := c.workspaces.OpenDraft(agent)
	if err != nil {
		return Version{}, err
	}
	now, _, err := standing(ctx, tx, agent)
	if err != nil {
		return Version{}, err
	}
	if seen := publication.Seen; now != (Standing{Revision: cmp.Or(seen.Revision, now.Revision), Version: cmp.Or(seen.Version, now.Version)}) {
		return Version{}, fault.New(fault.Stale, "draft_changed", "the draft or the published version has changed since you looked; look again, and then publish")
	}
	if err := draft.Adopt(ctx, tx, publication.PersonalPaths); err != nil {
		return Version{}, err
	}
	head, err := tx.TreeHead(ctx, agent.ID())
	if err != nil {
		return Version{}, err
	}
	differs, err := draft.Differs(ctx, tx, agent.Published(), head)
	if err == nil && (differs || agent.Published() == 0) {
		err = addVersion(ctx, tx, agent, "agent.publish", db.CreateVersionParams{Revision: head, Note: strings.TrimSpace(publication.Note)})
	}
	if err != nil {
		return Version{}, err
	}
	return latest(ctx, tx, agent)
}

// RollBack publishes an earlier version again, and leaves the draft alone.
func (c *Catalog) RollBack(ctx context.Context, agent access.Agent, number int32) (version Version, err error) {
	err = c.change(ctx, agent, access.Edit, func(tx *db.Queries, agent access.Agent) error {
		earlier, _, err := numbered(ctx, tx, agent, number)
		if err == nil && earlier.revision != agent.Published() {
			err = addVersion(ctx, tx, agent, "agent.rollback", db.CreateVersionParams{Revision: earlier.revision, Restores: number})
		}
		if err == nil {
			version, err = latest(ctx, tx, agent)
		}
		return err
	})
	return version, err
}

func addVersion(ctx context.Context, tx *db.Queries, agent access.Agent, action string, row db.CreateVersionParams) (err error) {
	row.AgentID, row.PublisherID = agent.ID(), agent.Principal()
	if row.Number, err = tx.AdvanceVersion(ctx, db.AdvanceVersionParams{ID: agent.ID(), PublishedRevision: row.Revision}); err == nil {
		err = tx.CreateVersion(ctx, row)
	}
	if err != nil {
		return fmt.Errorf("add a version: %w", err)
	}
	if err := proposal.Settle(ctx, tx, agent, row.Number, row.Revision); err != nil {
		return err
	}
	return audit.Record(ctx, tx, audit.Act{Action: action, TargetID: agent.ID(), Details: audit.Details{"version": strconv.Itoa(int(row.Number))}})
}

// Versions lists from the one with this number, or with zero from the latest, backwards.
func (c *Catalog) Versions(ctx context.Context, agent access.Agent, from int32, most int) ([]Version, error) {
	return versions(ctx, c.store.Read(), agent, cmp.Or(from, math.MaxInt32), most)
}

// DiffVersion shows what a version changed since the one before that is still kept.
func (c *Catalog) DiffVersion(ctx context.Context, agent access.Agent, number int32, after string, most int) ([]workspace.FileDiff, error) {
	draft, err := c.workspaces.OpenDraft(agent)
	if err != nil {
		return nil, err
	}
	version, previous, err := numbered(ctx, c.store.Read(), agent, number)
	if err != nil {
		return nil, err
	}
	return draft.Compare(ctx, previous.revision, version.revision, after, most)
}

// DiffDraft shows what publishing a revision would change. With zero it takes the latest.
func (c *Catalog) DiffDraft(ctx context.Context, agent access.Agent, revision int64, after string, most int) ([]workspace.FileDiff, Standing, error) {
	draft, err := c.workspaces.OpenDraft(agent)
	if err != nil {
		return nil, Standing{}, err
	}
	shown, published, err := standing(ctx, c.store.Read(), agent)
	if err != nil {
		return nil, Standing{}, err
	}
	shown.Revision = cmp.Or(revision, shown.Revision)
	diffs, err := draft.Compare(ctx, published, shown.Revision, after, most)
	return diffs, shown, err
}

// standing also returns the revision that is published.
func standing(ctx context.Context, q *db.Queries, agent access.Agent) (Standing, int64, error) {
	row, err := store.Find(ctx, "agent", agent.ID(), q.AgentStanding)
	return Standing{Revision: row.Head, Version: row.PublishedVersion}, row.PublishedRevision, err
}

func latest(ctx context.Context, q *db.Queries, agent access.Agent) (Version, error) {
	found, err := versions(ctx, q, agent, math.MaxInt32, 1)
	if err != nil {
		return Version{}, err
	}
	return found[0], nil
}

// numbered returns a version and the one before it, which may be the zero one.
func numbered(ctx context.Context, q *db.Queries, agent access.Agent, number int32) (version, previous Version, _ error) {
	found, err := versions(ctx, q, agent, number, 2)
	if err != nil || len(found) == 0 || found[0].Number != number {
		return Version{}, Version{}, cmp.Or(err, fault.Missing("version"))
	}
	found = append(found, Version{})
	return found[0], found[1], nil
}

func versions(ctx context.Context, q *db.Queries, agent access.Agent, newest int32, most int) ([]Version, error) {
	if err := agent.Need(access.Edit); err != nil {
		return nil, err
	}
	rows, err := q.Versions(ctx, db.VersionsParams{AgentID: agent.ID(), Newest: newest, Most: int32(most)})
	return store.Convert("versions", rows, err, func(row db.VersionsRow) Version {
		stored := row.Version
		return Version{
			Number: stored.Number, Note: stored.Note, Publisher: row.Username.String, Restores: stored.Restores,
			Created: store.Time(stored.CreatedAt), revision: stored.Revision,
		}
	})
}

// EnsurePublished gives an agent its first version, for others to run.
func (c *Catalog) EnsurePublished(ctx context.Context, agent access.Agent) error {
	return c.change(ctx, agent, access.Own, func(tx *db.Queries, agent access.Agent) error { return c.publishFirst(ctx, tx, agent) })
}

func (c *Catalog) publishFirst(ctx context.Context, tx *db.Queries, agent access.Agent) (err error) {
	if agent.Published() == 0 {
		_, err = c.publish(ctx, tx, agent, Publication{})
	}
	return err
}
