// Package wording puts Warren's own notices into the language that a chat's people write in.
// No vendor says which that is, and one channel may have chats in both.
package wording

import (
	"cmp"
	"fmt"
	"regexp"
)

// Language is stored with a chat.
type Language string

// The languages that notices come in.
const (
	English Language = ""
	Chinese Language = "zh"
)

// leastWords keeps an "ok" or a file's name from turning a Chinese chat English.
const leastWords = 3

var (
	han      = regexp.MustCompile(`\p{Han}`)
	notHanzi = regexp.MustCompile(`[\p{Hiragana}\p{Katakana}\p{Hangul}]`)
	word     = regexp.MustCompile(`[^\PL\p{Han}]\S*`)
)

// After returns a chat's language once someone has written text in it.
func (l Language) After(text string) Language {
	text = fmt.Sprintf("%.200s", text) // What follows is more often something pasted.
	characters, words := len(han.FindAllString(text, -1)), len(word.FindAllString(text, -1))
	switch {
	case notHanzi.MatchString(text):
		return English
	case characters > 0 && characters >= words:
		return Chinese
	case characters == 0 && words >= leastWords:
		return English
	}
	return l
}

// Say formats a notice, given in English.
func (l Language) Say(format string, args ...any) string {
	if l == Chinese {
		return fmt.Sprintf(cmp.Or(notices[format], format), args...)
	}
	return fmt.Sprintf(format, args...)
}

// Cause words a refusal or a failure. Where the English message has facts of its own, such as a limit, it follows.
func (l Language) Cause(reason, message string) string {
	switch {
	case l != Chinese:
		return message
	case messages[message] != "":
		return messages[message]
	case reasons[reason] != "":
		return reasons[reason] + "（" + message + "）"
	}
	return message
}

// Risk names that of a request for approval.
func (l Language) Risk(risk string) string {
	if l == Chinese {
		return cmp.Or(risks[risk], risk)
	}
	return risk
}
