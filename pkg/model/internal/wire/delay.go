package wire

import (
	"net/http"
	"regexp"
	"strconv"
	"time"
)

// maxDelay keeps an absurd figure from overflowing.
const maxDelay = 24 * time.Hour

var delayPhrase = regexp.MustCompile(`(?i)(?:(?:try again|retry) (?:in|after) |"retryDelay":\s*")((?:\d+m)?[\d.]+) ?(ms|s)`)

func delayInHeader(header http.Header) time.Duration {
	if delay := scaled(header.Get("Retry-After-Ms"), time.Millisecond); delay > 0 {
		return delay
	}
	value := header.Get("Retry-After")
	if date, err := http.ParseTime(value); err == nil {
		return min(max(time.Until(date), 0), maxDelay)
	}
	return scaled(value, time.Second)
}

func delayInBody(body []byte) time.Duration {
	match := delayPhrase.FindSubmatch(body)
	if match == nil {
		return 0
	}
	delay, err := time.ParseDuration(string(match[1]) + string(match[2]))
	if err != nil {
		return 0
	}
	return min(delay, maxDelay)
}

func scaled(number string, unit time.Duration) time.Duration {
	if n, err := strconv.ParseFloat(number, 64); err == nil && n > 0 {
		return time.Duration(min(n*float64(unit), float64(maxDelay)))
	}
	return 0
}
