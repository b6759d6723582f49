package fault

// maxValues keeps JSON of many empty objects from taking forty times its size to decode.
const maxValues = 250_000

// CheckValues refuses a request whose JSON has too many values, without decoding it.
func CheckValues(encoded []byte) error {
	count, quoted := 1, false
	for i := 0; i < len(encoded); i++ {
		switch encoded[i] {
		case '\\':
			i++
		case '"':
			quoted = !quoted
		case ',', '[', '{':
			if !quoted {
				count++
			}
		}
	}
	if count > maxValues {
		return New(TooLarge, "request_too_large", "a request may have at most %d JSON values", maxValues)
	}
	return nil
}
