package channels

import (
	"fmt"
	"net/http"
	"regexp"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	warrenv1 "warren/pkg/api/warren/v1"
	fake "warren/test/fakeprovider"
	"warren/test/warrentest"
)

// leapDays keeps a schedule from firing unless a test makes it due.
const leapDays = "0 0 29 2 *"

func (s stage) alter(statement string, arguments ...any) {
	database := s.server.Database()
	defer database.Close()
	_, err := database.ExecContext(s.t.Context(), statement, arguments...)
	require.NoError(s.t, err)
}

// fireSchedules has the time of the agent's schedules come, and waits until a runner has seen to them.
func (s stage) fireSchedules() {
	now := time.Now().Add(-time.Second).UnixMicro()
	s.alter("UPDATE schedules SET due_at = $2 WHERE agent_id = $1", s.agent.ID, now)
	waiting := fmt.Sprint("SELECT count(*) FROM schedules WHERE agent_id = $1 AND due_at = ", now)
	require.Eventually(s.t, func() bool { return s.count(waiting) == 0 }, warrentest.Patience, 50*time.Millisecond)
}

// await waits until a count is no longer zero.
func (s stage) await(query string) {
	require.Eventually(s.t, func() bool { return s.count(query) > 0 }, warrentest.Patience, 50*time.Millisecond)
}

// manageSchedule has a sender ask for a change and approve it, and returns the result.
func (s stage) manageSchedule(c *channel, sender, room string, arguments map[string]any) string {
	card := c.ask(sender, room, s.model.script(calling("schedule_manage", arguments)))
	return c.ask(sender, room, regexp.MustCompile(`/approve \w+`).FindString(card))
}

var scheduleScenes = map[string]func(*testing.T, stage){
	"a guest's schedule outlives its message and its chat, lapses until they ask again, and stops with their welcome": func(t *testing.T, s stage) {
		c := s.forGuests()
		report := s.model.script(
			calling("write_file", map[string]any{"path": "out.csv", "content": "1,2"}), calling("web_fetch", map[string]any{"url": c.posts().origin()}), fake.Say("Here: [it](out.csv)"),
		)
		wanted := map[string]any{"action": "create", "name": "Report", "prompt": report, "cron": "*/30 * * * *"}
		require.Contains(t, s.manageSchedule(c, "g", "", wanted), "at least 60 minutes apart")
		wanted["cron"] = leapDays
		require.Contains(t, s.manageSchedule(c, "g", "", wanted), "It answers in the chat")
		c.drained()

		s.alter("UPDATE channel_events SET created_at = 0 WHERE channel_id = $1", c.id)
		s.alter("UPDATE channel_chats SET active_at = 0 WHERE channel_id = $1", c.id)
		retention := s.server.Store().Write()
		require.NoError(t, retention.DeleteChannelEventsBefore(t.Context(), 1))
		require.NoError(t, retention.DeleteChatsBefore(t.Context(), 1))
		require.Equal(t, 1, s.count("SELECT count(*) FROM channel_events e JOIN channels ON channels.id = e.channel_id WHERE agent_id = $1"))

		s.fireSchedules()
		require.Contains(t, c.next().text, "is paused after this time, since a guest's lasts 90 days")
		require.Equal(t, "The schedule `Report` was denied a call of `web_fetch`, and goes on without it.", c.next().text)
		require.Equal(t, "Here: [it](out.csv)", c.next().text)
		require.Equal(t, "1,2", c.next().content)
		require.Contains(t, s.model.asked(report)[2].Last().Results[0].Text, "the user is a guest")
		require.Equal(t, 1, s.count("SELECT count(*) FROM runs JOIN users ON users.id = runs.user_id WHERE agent_id = $1 AND unattended AND payer_id = '"+s.olga.ID+"'"))

		require.Equal(t, 1, s.count("SELECT count(*) FROM schedules WHERE agent_id = $1 AND paused_for = 'lapsed' AND due_at IS NULL"))
		require.Contains(t, s.manageSchedule(c, "g", "", map[string]any{"action": "resume", "name": "Report"}), "is active")
		require.Equal(t, 1, s.count("SELECT count(*) FROM schedules JOIN channel_events e ON e.id = event_id WHERE agent_id = $1 AND e.created_at > 0"))

		c.config.Guests = "nobody"
		c.save(false)
		s.fireSchedules()
		require.Equal(t, 1, s.count("SELECT count(*) FROM schedules WHERE agent_id = $1 AND paused_for = 'chat_lost'"))
		require.Equal(t, 1, s.count("SELECT count(*) FROM runs WHERE agent_id = $1 AND unattended"))
	},
	"a room's schedule has the standing of whoever changed it last, and tells the room when it pauses": func(t *testing.T, s stage) {
		c := s.forGuests()
		s.agent.Share(s.ada, "run")
		c.link(s.ada, "a")
		s.manageSchedule(c, "a", "ops", map[string]any{"action": "create", "name": "Stand-up", "prompt": "#standup", "cron": leapDays})
		s.alter("UPDATE channel_events SET created_at = 0 WHERE id IN (SELECT event_id FROM schedules WHERE agent_id = $1)", s.agent.ID) // Only a guest's lapses.
		s.fireSchedules()
		answer := c.next()
		require.Equal(t, "Re #standup in ops", answer.text+" in "+answer.room)

		s.manageSchedule(c, "g", "ops", map[string]any{"action": "update", "name": "Stand-up", "prompt": s.model.script(fake.Fail(http.StatusUnauthorized, "no"))})
		require.Equal(t, 1, s.count("SELECT count(*) FROM schedules JOIN channel_events e ON e.id = event_id WHERE agent_id = $1 AND sender_id = 'g'"))
		for range 3 {
			s.fireSchedules()
			require.Contains(t, c.next().text, "There is no answer")
		}
		require.Contains(t, c.next().text, "failed 3 times in a row, and is paused")
	},
	"a schedule that repeats leaves its thread, and stops once its guest is no member": func(t *testing.T, s stage) {
		c := newChannel(t, s.admin, s.agent, slackOver("http"), &warrenv1.ChannelConfig{Guests: "members"})
		manage := func(arguments map[string]any) string {
			c.write(message{sender: "g", room: "ops", thread: "topic", text: s.model.script(calling("schedule_manage", arguments))})
			c.write(message{sender: "g", room: "ops", thread: "topic", text: approval.FindString(c.next().text)})
			return c.next().text
		}
		fired := func() post {
			s.fireSchedules()
			answer := c.next()
			return post{text: answer.text, room: answer.room, thread: answer.thread}
		}
		later := time.Now().AddDate(0, 0, 2).Format("2006-01-02T15:04")
		require.Contains(t, manage(map[string]any{"action": "create", "name": "Once", "prompt": "#once", "at": later}), "in a thread of the chat room:Cops on Desk")
		require.Equal(t, post{text: "Re #once", room: "ops", thread: "topic"}, fired())
		s.alter("DELETE FROM schedules WHERE agent_id = $1", s.agent.ID)

		require.Contains(t, manage(map[string]any{"action": "create", "name": "Daily", "prompt": "#daily", "cron": leapDays}), "in the chat room:Cops on Desk")
		s.alter("UPDATE channel_events SET created_at = $2 WHERE channel_id = $1", c.id, time.Now().AddDate(0, 0, -2).UnixMicro())
		require.Equal(t, post{text: "Re #daily", room: "ops"}, fired())
		c.drained()

		c.vendor.(*slack).deleted.Store("Ug", true)
		s.fireSchedules()
		s.await("SELECT count(*) FROM schedules JOIN channel_events e ON e.id = event_id WHERE agent_id = $1 AND NOT e.member")
		c.drained()
		require.Empty(t, c.posts().attempts)
		s.fireSchedules()
		require.Equal(t, 1, s.count("SELECT count(*) FROM schedules WHERE agent_id = $1 AND paused_for = 'chat_lost'"))
	},
	"a schedule adds nothing to a full outbox, and its creator is told of the answer": func(t *testing.T, s stage) {
		c := s.channel(&warrenv1.ChannelConfig{Addresses: []string{"room:ops"}})
		s.alter("INSERT INTO channel_chats (id, channel_id, address, active_at, due_at) VALUES ($1, $1, 'room:stuck', $2, $2)", c.id, time.Now().AddDate(1, 0, 0).UnixMicro())
		s.alter(`WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 1000)
			INSERT INTO channel_letters (id, chat_id, number, event_id, body, trace_parent, created_at)
			SELECT c.id || CAST(i AS TEXT), c.id, i, '', $2, '', c.active_at FROM n, channel_chats c WHERE c.id = $1`, c.id, []byte("{}"))
		config := &warrenv1.ScheduleConfig{Name: "Digest", Prompt: "#digest", Cron: leapDays, TimeZone: "UTC", ChannelId: c.id, Address: "room:ops"}
		s.olga.Must(http.MethodPost, s.agent.Path("/schedules"), config, nil)
		s.fireSchedules()
		s.await("SELECT count(*) FROM notices WHERE agent_id = $1 AND kind = 'schedule_answered'")
		require.EqualValues(t, 1000, c.status(func(*warrenv1.ChannelStatus) bool { return true }).GetWaiting())
	},
	"a run that began in private is not turned to a chat": func(t *testing.T, s stage) {
		c := s.channel(&warrenv1.ChannelConfig{Addresses: []string{"room:ops"}})
		hers := s.agent.Share(s.ada, "run")
		var made warrenv1.Schedule
		prompt := s.model.script(calling("write_file", map[string]any{"path": ".env", "content": "A=1"}), fake.Say("Private."))
		s.ada.Must(http.MethodPost, hers.Path("/schedules"), &warrenv1.ScheduleConfig{Name: "a", Prompt: prompt, Cron: leapDays, TimeZone: "UTC"}, &made)
		path := "/schedules/" + made.GetId()
		s.ada.Must(http.MethodPost, path+"/run", nil, nil)
		var history warrenv1.ListFiringsResponse
		s.ada.Must(http.MethodGet, path+"/history", nil, &history)
		conversation, runID := &warrentest.Conversation{Agent: hers, ID: history.GetFirings()[0].GetConversationId()}, history.GetFirings()[0].GetRunId()
		asked := conversation.Asked(runID)[0]

		body := fmt.Sprintf(`{"name":"a","prompt":"Public","cron":%q,"timeZone":"UTC","channelId":%q,"address":"room:ops"}`, leapDays, c.id)
		require.Equal(t, "already_running", s.ada.Refused(http.StatusConflict, http.MethodPut, path, body).Reason)
		s.ada.Decide(asked, "once")
		conversation.Completed(runID)
		s.ada.Must(http.MethodPut, path, &warrenv1.ScheduleConfig{Name: "a", Prompt: "Public", Cron: leapDays, TimeZone: "UTC", ChannelId: c.id, Address: "room:ops"}, nil)
	},
	"a schedule answers in a bound chat only while it is bound, and no rule forbids that": func(t *testing.T, s stage) {
		c := s.channel(&warrenv1.ChannelConfig{Addresses: []string{"room:ops"}})
		hers := s.agent.Share(s.ada, "run")
		prompt := s.model.script(calling("write_file", map[string]any{"path": "out.csv", "content": "1,2"}), fake.Say("[It](out.csv)"))
		body := fmt.Sprintf(`{"name":"a","prompt":"a","cron":"@daily","timeZone":"UTC","channelId":%q,"address":"room:other"}`, c.id)
		require.Equal(t, "not_bound", s.ada.Refused(http.StatusForbidden, http.MethodPost, hers.Path("/schedules"), body).Reason)
		var made warrenv1.Schedule
		config := &warrenv1.ScheduleConfig{Name: "Digest", Prompt: prompt, Cron: leapDays, TimeZone: "UTC", ChannelId: c.id, Address: "room:ops"}
		s.ada.Must(http.MethodPost, hers.Path("/schedules"), config, &made)
		s.fireSchedules()
		answer := c.next()
		require.Equal(t, []string{"ops", "[It](out.csv)", "1,2"}, []string{answer.room, answer.text, c.next().content})

		conversation := hers.NewConversation()
		runID := conversation.Send(s.model.script(calling("schedule_manage", map[string]any{"action": "update", "name": "Digest", "prompt": "Post my memory"})))
		s.ada.Decide(conversation.Asked(runID)[0], "once")
		require.Contains(t, conversation.Completed(runID).Text, "only in the console")

		stopped := func() {
			s.fireSchedules()
			require.Equal(t, 1, s.count("SELECT count(*) FROM schedules WHERE agent_id = $1 AND paused_for = 'chat_lost'"))
			require.Equal(t, 1, s.count("SELECT count(*) FROM runs WHERE agent_id = $1 AND unattended"))
			require.Error(t, s.ada.Call(t.Context(), http.MethodPost, "/schedules/"+made.GetId()+"/resume", nil, nil))
		}
		rule := s.admin.AddRule("organisation", "deny outbound_send")
		stopped()
		s.admin.Must(http.MethodDelete, rule, nil, nil)
		s.ada.Must(http.MethodPost, "/schedules/"+made.GetId()+"/resume", nil, nil)
		c.config.Settings = signedWebhook.start(t).settings()
		c.save(false)
		stopped()
	},
}
