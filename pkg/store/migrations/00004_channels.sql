-- +goose Up

-- A way to reach an agent from a chat. Its secrets are in secrets.
CREATE TABLE channels (
    id bytewise_text PRIMARY KEY,
    agent_id bytewise_text NOT NULL REFERENCES agents ON DELETE CASCADE,
    -- The user who knows its secrets, and so can pose as any sender.
    keeper_id bytewise_text REFERENCES users ON DELETE SET NULL,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    -- A JSON object of strings.
    settings TEXT NOT NULL,
    -- The origin that replies go to.
    host TEXT NOT NULL,
    -- The chats that outbound_send may post to, one a line.
    addresses TEXT NOT NULL,
    guests BOOLEAN NOT NULL,
    bots BOOLEAN NOT NULL,
    -- The rest is its status.
    received_at BIGINT NOT NULL DEFAULT 0,
    delivered_at BIGINT NOT NULL DEFAULT 0,
    failed_at BIGINT NOT NULL DEFAULT 0,
    problem TEXT NOT NULL DEFAULT '',
    undelivered INTEGER NOT NULL DEFAULT 0,
    test TEXT NOT NULL DEFAULT '',
    test_problem TEXT NOT NULL DEFAULT ''
);
CREATE INDEX channels_by_agent ON channels (agent_id, id);

-- A channel works only while its keeper owns its agent.
CREATE VIEW live_channels AS
SELECT channels.id FROM channels
JOIN agent_levels ON agent_levels.agent_id = channels.agent_id AND agent_levels.user_id = channels.keeper_id
WHERE agent_levels.level = 5;

CREATE TABLE channel_codes (
    channel_id bytewise_text NOT NULL REFERENCES channels ON DELETE CASCADE,
    user_id bytewise_text NOT NULL REFERENCES users ON DELETE CASCADE,
    code_hash TEXT NOT NULL,
    expires_at BIGINT NOT NULL,
    PRIMARY KEY (channel_id, user_id)
);

-- A user's word that a sender is them.
CREATE TABLE channel_links (
    id bytewise_text PRIMARY KEY,
    channel_id bytewise_text NOT NULL REFERENCES channels ON DELETE CASCADE,
    sender_id bytewise_text NOT NULL,
    sender_name TEXT NOT NULL,
    user_id bytewise_text NOT NULL REFERENCES users ON DELETE CASCADE,
    UNIQUE (channel_id, sender_id),
    UNIQUE (user_id, channel_id)
);

-- What each user that has a payer stands for. One that has lost its row here is erased.
CREATE TABLE channel_principals (
    user_id bytewise_text PRIMARY KEY REFERENCES users ON DELETE CASCADE,
    channel_id bytewise_text NOT NULL REFERENCES channels ON DELETE CASCADE,
    -- "guest:", "room:" or "link:", and an id.
    stands_for bytewise_text NOT NULL,
    link_id bytewise_text REFERENCES channel_links ON DELETE CASCADE,
    active_at BIGINT NOT NULL,
    UNIQUE (channel_id, stands_for)
);
CREATE INDEX principals_by_link ON channel_principals (link_id) WHERE link_id IS NOT NULL;

-- One connector at a time works on a chat, which keeps it in order. It is locked after any conversation, run or tree.
CREATE TABLE channel_chats (
    id bytewise_text PRIMARY KEY,
    channel_id bytewise_text NOT NULL REFERENCES channels ON DELETE CASCADE,
    address bytewise_text NOT NULL,
    -- Where the next message goes. It may be empty, gone or another principal's.
    conversation_id TEXT NOT NULL DEFAULT '',
    -- Bots' messages since a person's.
    bot_turns INTEGER NOT NULL DEFAULT 0,
    -- Of its latest event or letter.
    last_number BIGINT NOT NULL DEFAULT 0,
    -- From when a connector may claim it, which while it is held is the end of the lease. Null if there is no work.
    due_at BIGINT,
    epoch BIGINT NOT NULL DEFAULT 0,
    held BOOLEAN NOT NULL DEFAULT FALSE,
    -- Work has come since the claim.
    poked BOOLEAN NOT NULL DEFAULT FALSE,
    active_at BIGINT NOT NULL,
    UNIQUE (channel_id, address)
);
CREATE INDEX due_chats ON channel_chats (due_at) WHERE due_at IS NOT NULL;

-- Messages from a channel. A row outlasts its body, so that a redelivery is known.
CREATE TABLE channel_events (
    id bytewise_text PRIMARY KEY,
    channel_id bytewise_text NOT NULL,
    chat_id bytewise_text NOT NULL REFERENCES channel_chats ON DELETE CASCADE,
    number BIGINT NOT NULL,
    -- The channel's own id for it.
    message_id bytewise_text NOT NULL,
    sender_id TEXT NOT NULL,
    -- The link that its sender was admitted by. Empty for a guest.
    link_id TEXT NOT NULL DEFAULT '',
    -- JSON. Null once it has been handled.
    body BYTEA,
    size BIGINT NOT NULL,
    failures INTEGER NOT NULL DEFAULT 0,
    created_at BIGINT NOT NULL,
    UNIQUE (channel_id, message_id),
    UNIQUE (chat_id, number)
);
CREATE INDEX waiting_events ON channel_events (channel_id, chat_id, number) WHERE body IS NOT NULL;

-- Events whose senders still have what they were admitted by.
CREATE VIEW admitted_events AS
SELECT channel_events.id FROM channel_events JOIN channels ON channels.id = channel_events.channel_id
WHERE (channel_events.link_id = '' AND channels.guests) OR EXISTS (
    SELECT 1 FROM channel_links JOIN agent_levels ON agent_levels.user_id = channel_links.user_id
    WHERE channel_links.id = channel_events.link_id AND agent_levels.agent_id = channels.agent_id AND agent_levels.level > 0
);

-- The outbox. A row outlasts its body, so that a call of outbound_send which is run again is known.
CREATE TABLE channel_letters (
    id bytewise_text PRIMARY KEY,
    chat_id bytewise_text NOT NULL REFERENCES channel_chats ON DELETE CASCADE,
    number BIGINT NOT NULL,
    -- The event that it answers, or empty.
    event_id bytewise_text NOT NULL,
    -- Null unless an agent wrote it.
    conversation_id bytewise_text REFERENCES conversations ON DELETE CASCADE,
    -- JSON. Null once it has been delivered or given up.
    body BYTEA,
    -- How many of its parts are done. The next three are of the part after those.
    done INTEGER NOT NULL DEFAULT 0,
    failures INTEGER NOT NULL DEFAULT 0,
    -- It has been sent, and may have arrived.
    doubtful BOOLEAN NOT NULL DEFAULT FALSE,
    retry_at BIGINT NOT NULL DEFAULT 0,
    created_at BIGINT NOT NULL,
    UNIQUE (chat_id, number)
);
CREATE INDEX waiting_letters ON channel_letters (chat_id, number) WHERE body IS NOT NULL;
CREATE INDEX letters_by_conversation ON channel_letters (conversation_id) WHERE conversation_id IS NOT NULL;
