package feishu

import (
	"bytes"
	"slices"
	"strconv"

	"google.golang.org/protobuf/encoding/protowire"
)

// The fields of a frame, which is a proto2 message, and of each of its headers.
const (
	seqField, logField, serviceField, methodField, headerField, payloadField protowire.Number = 1, 2, 3, 4, 5, 8
	keyField, valueField                                                     protowire.Number = 1, 2
)

type frame struct {
	headers map[string]string
	payload []byte
	// envelope has all fields but the payload, as they came.
	envelope []byte
}

// eachField gives visit each field whole, and its content if it is a string of bytes. It reports whether all could be read.
func eachField(message []byte, visit func(number protowire.Number, whole, content []byte)) bool {
	for len(message) > 0 {
		number, kind, size := protowire.ConsumeField(message)
		if size < 0 {
			return false
		}
		var content []byte
		if kind == protowire.BytesType {
			_, _, tagSize := protowire.ConsumeTag(message)
			content, _ = protowire.ConsumeBytes(message[tagSize:])
		}
		visit(number, message[:size], content)
		message = message[size:]
	}
	return true
}

func parseFrame(raw []byte) (frame, bool) {
	f, headersRead := frame{headers: map[string]string{}}, true
	read := eachField(raw, func(number protowire.Number, whole, content []byte) {
		if number == payloadField {
			f.payload = content
			return
		}
		if f.envelope = append(f.envelope, whole...); number == headerField {
			header := map[protowire.Number]string{}
			headersRead = eachField(content, func(number protowire.Number, _, text []byte) { header[number] = string(text) }) && headersRead
			f.headers[header[keyField]] = header[valueField]
		}
	})
	return f, read && headersRead
}

func appendBytes(message []byte, number protowire.Number, content []byte) []byte {
	return protowire.AppendBytes(protowire.AppendTag(message, number, protowire.BytesType), content)
}

func appendNumber(message []byte, number protowire.Number, value uint64) []byte {
	return protowire.AppendVarint(protowire.AppendTag(message, number, protowire.VarintType), value)
}

func (f frame) ack() []byte {
	return appendBytes(slices.Clip(f.envelope), payloadField, []byte(`{"code":200}`))
}

// pingFrame has its zeros too, since those fields are required.
func pingFrame(service uint64) []byte {
	ping := appendNumber(nil, seqField, 0)
	ping = appendNumber(ping, logField, 0)
	ping = appendNumber(ping, serviceField, service)
	ping = appendNumber(ping, methodField, 0)
	return appendBytes(ping, headerField, appendBytes(appendBytes(nil, keyField, []byte("type")), valueField, []byte("ping")))
}

// A connection holds at most so much of events that are not yet whole. Past that it drops them all, and Feishu sends them again.
const maxHeldParts, maxHeldBytes = 1000, 8 << 20

// assembly puts together the events that come in several frames, in any order.
type assembly struct {
	// parts are by the event's id, and then by their number.
	parts       map[string]map[int][]byte
	count, size int
}

// add returns the whole payload, if this frame completes it.
func (a *assembly) add(f frame) ([]byte, bool) {
	sum, _ := strconv.Atoi(f.headers["sum"])
	if sum <= 1 {
		return f.payload, true
	}
	seq, err := strconv.Atoi(f.headers["seq"])
	if err != nil || seq < 0 || seq >= sum {
		return nil, false
	}
	if len(a.parts) == 0 || a.count >= maxHeldParts || a.size >= maxHeldBytes {
		*a = assembly{parts: map[string]map[int][]byte{}}
	}
	id := f.headers["message_id"]
	if a.parts[id] == nil {
		a.parts[id] = map[int][]byte{}
	}
	a.parts[id][seq] = f.payload
	a.count, a.size = a.count+1, a.size+len(f.envelope)+len(f.payload)
	if len(a.parts[id]) < sum {
		return nil, false
	}
	var whole bytes.Buffer
	for i := range sum {
		whole.Write(a.parts[id][i])
	}
	delete(a.parts, id)
	return whole.Bytes(), true
}
