package fakeprovider

// Quirk is an oddity of a stream that a client has to take in its stride.
type Quirk string

// Quirks of any format.
const (
	// Trickle sends a byte at a time.
	Trickle Quirk = "trickle"
	// Noise puts comments, pings and unknown events between the pieces.
	Noise Quirk = "noise"
	// Interleaved starts all calls, then sends their arguments in turns.
	Interleaved Quirk = "interleaved"
	// WholeCalls sends each call in one event, and in Chat all in the same one.
	WholeCalls   Quirk = "wholeCalls"
	IndexFromOne Quirk = "indexFromOne"
	NoIDs        Quirk = "noIds"
	NoUsage      Quirk = "noUsage"
	// RepeatedUsage reports the counts more than once.
	RepeatedUsage Quirk = "repeatedUsage"
	// HiddenReasoning sends sealed reasoning without its text. Chat has none.
	HiddenReasoning Quirk = "hiddenReasoning"
)

// Quirks of Chat Completions.
const (
	IndexZero Quirk = "indexZero"
	// NoIndex applies to Responses too.
	NoIndex Quirk = "noIndex"
	// EmptyLaterIDs continues a call with an empty id and a null name, and ends
	// it with null arguments.
	EmptyLaterIDs Quirk = "emptyLaterIds"
	// RepeatedIDs puts the id and the name in every piece.
	RepeatedIDs Quirk = "repeatedIds"
	// FinishTwice repeats the finish reason, with the usage.
	FinishTwice Quirk = "finishTwice"
	// EmptyFirstChunk has an empty id and no choices.
	EmptyFirstChunk Quirk = "emptyFirstChunk"
	ChangingChunkID Quirk = "changingChunkId"
	UsageInChoice   Quirk = "usageInChoice"
	// NullError puts "error": null in every chunk.
	NullError Quirk = "nullError"
	NoDone    Quirk = "noDone"
)
