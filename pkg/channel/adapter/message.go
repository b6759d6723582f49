package adapter

// MaxRefLength is in characters.
const MaxRefLength = 2000

// Event is a message from a chat. Its JSON form is stored.
type Event struct {
	// ID is the same in every delivery of the message, and covered by what was verified.
	ID     string
	Chat   Chat
	Sender Sender
	// Text is without the mention of the agent, at the latest once it has been screened.
	Text  string
	Files []File
	// About tells the model what the chat is about, before Text. It has no command, and its adapter bounds it.
	About string `json:",omitempty"`
	// Ref is whatever else the adapter needs to screen, mark or answer it.
	Ref string `json:",omitempty"`
	// Review means that nobody wrote Text, which asks for a review of the sender's changes. It replaces
	// any review that is under way in its chat, and a sender who is not admitted is told nothing.
	Review bool `json:",omitempty"`
	// Refusal is what the sender is told in place of an answer, such as "stickers are not supported".
	Refusal string `json:",omitempty"`
}

// Sender is who wrote a message, as the channel says.
type Sender struct {
	// ID never passes to someone else. On a [Kind.Public] kind, Name is their user name there.
	ID, Name string
	Bot      bool
	// Member means that they are known to be of the company's tenant, or a collaborator on the repository.
	Member bool `json:",omitempty"`
}

// File is a file with its content, or with a Ref by which a [Downloader] gets that.
type File struct {
	Name    string
	Content []byte
	Ref     string `json:",omitempty"`
}

// Message is one part of a reply: formatted text within the channel's limit, or a file, which may have a caption.
type Message struct {
	// ID is the same in every attempt, and has at most 50 characters.
	ID   string
	Chat Chat
	// ReplyTo and Ref are the ID and the Ref of the [Event] that it answers, if that is in Chat. It may be years old,
	// or deleted, and so may the thread of a chat app. The message must then be posted without them.
	ReplyTo, Ref string
	// Part counts from 1 to Parts.
	Part, Parts int
	Text        string
	File        *File
	// MayRepeat means that an earlier attempt may have arrived.
	MayRepeat bool
}
