package openaichat

import (
	"encoding/json"
	"maps"
	"strings"
)

// details are OpenRouter's reasoning_details. They arrive in pieces, and must
// go back as the whole blocks that were signed.
type details []*detail

type detail struct {
	fields map[string]any
	text   strings.Builder
}

// textFields names the field that is streamed, for each type that has one.
var textFields = map[string]string{"reasoning.text": "text", "reasoning.summary": "summary"}

func (d *details) add(raw json.RawMessage) {
	var piece map[string]any
	if json.Unmarshal(raw, &piece) != nil {
		return
	}
	maps.DeleteFunc(piece, func(_ string, value any) bool { return value == nil || value == "" })
	if len(*d) == 0 || !(*d)[len(*d)-1].isContinuedBy(piece) {
		*d = append(*d, &detail{fields: map[string]any{}})
	}
	last := (*d)[len(*d)-1]
	maps.Copy(last.fields, piece)
	text, _ := piece[textField(piece)].(string)
	last.text.WriteString(text)
}

func (d *detail) isContinuedBy(piece map[string]any) bool {
	index, _ := piece["index"].(float64)
	current, _ := d.fields["index"].(float64)
	return textField(piece) != "" && textField(piece) == textField(d.fields) &&
		index == current && d.fields["signature"] == nil
}

func (d *details) encode() string {
	whole := make([]map[string]any, len(*d))
	for i, detail := range *d {
		if field := textField(detail.fields); field != "" {
			detail.fields[field] = detail.text.String()
		}
		whole[i] = detail.fields
	}
	encoded, _ := json.Marshal(whole) //nolint:errchkjson // It was just decoded.
	return string(encoded)
}

func textField(fields map[string]any) string {
	kind, _ := fields["type"].(string)
	return textFields[kind]
}
