package journal

// RepeatWarning ends the text of a result that the same call has had before in its run. It is the harness's, and no part of what the tool said.
const RepeatWarning = "\n\n[You have made this exact call before and got the same result. Do something else, or answer the user.]"
