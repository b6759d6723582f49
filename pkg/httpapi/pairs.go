package httpapi

import (
	"fmt"
	"net/url"
	"strings"
)

// maxPairsSize is in bytes. A name is repeated for all that is under it, so a few long keys could otherwise stand for gigabytes.
const maxPairsSize = 8 << 20

// pairs is a query or a form.
type pairs struct {
	url.Values
	size int
}

func newPairs() *pairs { return &pairs{Values: url.Values{}} }

// put spells what is nested as name[key], so that no value can name another parameter.
func (p *pairs) put(name string, value any, separator string) error {
	if p.size += len(name); p.size > maxPairsSize {
		return mistake("its keys are repeated for each value under them, and would take over %d MiB", maxPairsSize>>20)
	}
	switch value := value.(type) {
	case nil:
	case map[string]any:
		for key, member := range value {
			if strings.ContainsAny(key, "[]") {
				return mistake("a key can't have square brackets")
			}
			if err := p.put(name+"["+key+"]", member, ""); err != nil {
				return err
			}
		}
	case []any:
		if separator != "" {
			text, err := joined(value, separator)
			p.Add(name, text)
			return err
		}
		for i, item := range value {
			itemName := name
			if _, nested := item.(map[string]any); nested {
				itemName = fmt.Sprintf("%s[%d]", name, i)
			}
			if err := p.put(itemName, item, ""); err != nil {
				return err
			}
		}
	default:
		p.Add(name, fmt.Sprint(value))
	}
	return nil
}
