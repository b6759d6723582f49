package fault

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Field returns the refusal of a field's value. The problem is a stable
// lower_snake name, by which the console explains it in the reader's language.
func Field(field, problem, format string, args ...any) error {
	return fieldError(field, problem, format, args...)
}

func fieldError(field, problem, format string, args ...any) *Error {
	return &Error{
		Kind: Invalid, Reason: "invalid_field", Message: fmt.Sprintf(format, args...),
		Metadata: map[string]string{"field": field, "problem": problem},
	}
}

// CheckLine refuses a field that is not one line of between least and most characters.
func CheckLine(field, value string, least, most int) error {
	if strings.ContainsFunc(value, unicode.IsControl) {
		return Field(field, "not_one_line", "%s must be one line, without control characters", field)
	}
	return CheckText(field, value, least, most)
}

// CheckText refuses a field whose length is not between least and most
// characters, or that a text column could not hold.
func CheckText(field, value string, least, most int) error {
	switch length := utf8.RuneCountInString(value); {
	case !utf8.ValidString(value) || strings.ContainsRune(value, 0):
		return New(Invalid, "invalid_field", "%s must be UTF-8 text without zero bytes", field)
	case length == 0 && least > 0:
		return Field(field, "required", "%s is required", field)
	case length < least:
		return New(Invalid, "invalid_field", "%s needs at least %d characters", field, least)
	case length > most:
		tooLong := fieldError(field, "too_long", "%s has %d characters, and the limit is %d", field, length, most)
		tooLong.Metadata["limit"] = strconv.Itoa(most)
		return tooLong
	}
	return nil
}
