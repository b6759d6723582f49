package leaving

import (
	"archive/zip"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"math"
	"path"
	"regexp"
	"slices"
	"time"

	"warren/pkg/access"
	"warren/pkg/audit"
	"warren/pkg/conversation"
	"warren/pkg/fault"
	"warren/pkg/feedback"
	"warren/pkg/schedule"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/subject"
	"warren/pkg/vfs"
	"warren/services/gateway/internal/agent"
)

// all is for lists of one user's names and titles, which are small.
const all = math.MaxInt32

var notInFolderName = regexp.MustCompile(`[^\pL\pN]+`)

// Export writes a zip of what the caller has with one agent, or with all if
// agentID is empty. If the request is refused, nothing is written.
func (d *Desk) Export(ctx context.Context, agentID string, w io.Writer) error {
	user, err := d.Accounts.Me(ctx)
	if err != nil {
		return err
	}
	agents, err := d.chosen(ctx, agentID)
	if err != nil {
		return err
	}
	if err := audit.Record(ctx, d.Store.Write(), audit.Act{Action: "data.export", TargetID: cmp.Or(agentID, user.ID)}); err != nil {
		return err
	}
	out := archive{zip.NewWriter(w)}
	account := map[string]any{"id": user.ID, "username": user.Username, "displayName": user.DisplayName, "createdAt": user.Created}
	if err := out.addJSON("account.json", account); err != nil {
		return err
	}
	for _, agentID := range agents {
		if err := d.exportAgent(ctx, out, "", agentID); err != nil {
			return fmt.Errorf("export the workspace with agent %s: %w", agentID, err)
		}
	}
	if err := d.exportChannels(ctx, out, user.ID, agentID); err != nil {
		return err
	}
	return out.Close()
}

// exportChannels adds the workspaces that a user's links have apart from their own.
func (d *Desk) exportChannels(ctx context.Context, out archive, userID, agentID string) error {
	linked, err := d.Store.Read().LinkedPrincipals(ctx, db.LinkedPrincipalsParams{UserID: userID, AgentID: agentID})
	if err != nil {
		return fmt.Errorf("list the links of user %s: %w", userID, err)
	}
	for _, one := range linked {
		err := d.exportAgent(access.WithActor(ctx, access.Actor{ID: one.UserID}), out, "channels/"+one.ChannelID+"/", one.AgentID)
		// One that has lost its agent, and has nothing, is not found.
		if err != nil && !fault.Is(err, fault.NotFound) {
			return fmt.Errorf("export the workspace on channel %s: %w", one.ChannelID, err)
		}
	}
	return nil
}

func (d *Desk) chosen(ctx context.Context, agentID string) (agentIDs []string, _ error) {
	if agentID != "" {
		_, err := d.Access.Agent(ctx, agentID, access.Keep)
		return []string{agentID}, err
	}
	workspaces, err := d.List(ctx, "", all)
	if err != nil {
		return nil, err
	}
	for _, found := range workspaces {
		agentIDs = append(agentIDs, found.AgentID)
	}
	owned, err := d.Agents.List(ctx, agent.Filter{Owner: "me"}, "", all)
	for _, found := range owned {
		agentIDs = append(agentIDs, found.ID)
	}
	slices.Sort(agentIDs)
	return slices.Compact(agentIDs), err
}

func (d *Desk) exportAgent(ctx context.Context, out archive, under, agentID string) error {
	proof, err := d.Access.Agent(ctx, agentID, access.Keep)
	if err != nil {
		return err
	}
	about, err := subject.Find(ctx, d.Store.Read(), agentID)
	if err != nil {
		return err
	}
	conversations, err := d.Conversations.List(ctx, proof, conversation.Cursor{}, all)
	index, err := store.Convert("conversations", conversations, err, func(c conversation.Conversation) map[string]any {
		return map[string]any{"id": c.ID, "title": c.Title, "createdAt": c.Created}
	})
	if err != nil {
		return err
	}
	folder := fmt.Sprintf("%s%.40s-%s/", under, notInFolderName.ReplaceAllString(about.Name, "_"), agentID)
	if err := out.addJSON(folder+"agent.json", map[string]any{"id": agentID, "name": about.Name, "conversations": index}); err != nil {
		return err
	}
	if err := d.exportSchedules(ctx, out, folder+"schedules.json", proof); err != nil {
		return err
	}
	if err := d.exportFeedback(ctx, out, folder+"feedback.json", proof); err != nil {
		return err
	}
	if err := d.exportLessons(ctx, out, folder+"lessons.json", proof); err != nil {
		return err
	}
	if err := d.exportTrials(ctx, out, folder+"trials.json", proof); err != nil {
		return err
	}
	if err := d.exportProposals(ctx, out, folder+"proposals", proof); err != nil {
		return err
	}

	files := d.Workspaces.Open(proof)
	for file, err := range files.WalkMount(ctx, vfs.MountTranscripts) {
		if err == nil {
			err = out.addFile(ctx, folder+"conversations/"+path.Base(file.Path), file)
		}
		if err != nil {
			return err
		}
	}
	if err := out.addFiles(ctx, folder+"personal/", files.WalkMount(ctx, vfs.MountPersonal)); err != nil || proof.Level() < access.Own {
		return err
	}
	return out.addFiles(ctx, folder+"definition/", files.WalkMount(ctx, vfs.MountDefinition))
}

func (d *Desk) exportSchedules(ctx context.Context, out archive, name string, agent access.Agent) error {
	schedules, err := schedule.Store{Store: d.Store}.List(ctx, agent)
	entries, err := store.Convert("schedules", schedules, err, func(s schedule.Schedule) map[string]any {
		return map[string]any{"name": s.Name, "prompt": s.Prompt, "cron": s.Cron, "at": s.At, "timeZone": s.Zone, "channelId": s.ChannelID, "address": s.Address}
	})
	if err != nil || len(entries) == 0 {
		return err
	}
	return out.addJSON(name, entries)
}

func (d *Desk) exportFeedback(ctx context.Context, out archive, name string, agent access.Agent) error {
	given, err := feedback.Store{Store: d.Store}.InWorkspace(ctx, agent)
	entries, err := store.Convert("feedback", given, err, func(f feedback.Feedback) map[string]any {
		return map[string]any{
			"conversationId": f.ConversationID, "runId": f.RunID, "rating": f.Rating, "correction": f.Correction, "attached": f.Attached, "updatedAt": f.Updated,
		}
	})
	if err != nil || len(entries) == 0 {
		return err
	}
	return out.addJSON(name, entries)
}

type archive struct{ *zip.Writer }

func (a archive) add(name string, modified time.Time) (io.Writer, error) {
	return a.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: modified})
}

func (a archive) addJSON(name string, value any) error {
	entry, err := a.add(name, time.Now())
	if err != nil {
		return err
	}
	encoder := json.NewEncoder(entry)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

func (a archive) addFiles(ctx context.Context, folder string, files iter.Seq2[vfs.File, error]) error {
	for file, err := range files {
		if err == nil {
			err = a.addFile(ctx, folder+file.Path, file)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (a archive) addFile(ctx context.Context, name string, file vfs.File) error {
	content, err := file.Open(ctx)
	if err != nil {
		return err
	}
	defer content.Close()
	entry, err := a.add(name, file.Modified)
	if err == nil {
		_, err = io.Copy(entry, content)
	}
	return err
}
