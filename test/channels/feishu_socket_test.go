package channels

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"sync"
	"time"

	"github.com/coder/websocket"
	"github.com/stretchr/testify/assert"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/encoding/prototext"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protodesc"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/descriptorpb"
	"google.golang.org/protobuf/types/dynamicpb"
)

// feishuFrameType has the protobuf library write and read frames, and so insist on their required fields.
var feishuFrameType = sync.OnceValues(func() (protoreflect.MessageDescriptor, error) {
	var schema descriptorpb.FileDescriptorProto
	err := prototext.Unmarshal([]byte(`name: "frame.proto"
		message_type { name: "Frame"
			field { number: 1 name: "seq" label: LABEL_REQUIRED type: TYPE_UINT64 }
			field { number: 2 name: "log" label: LABEL_REQUIRED type: TYPE_UINT64 }
			field { number: 3 name: "service" label: LABEL_REQUIRED type: TYPE_INT32 }
			field { number: 4 name: "method" label: LABEL_REQUIRED type: TYPE_INT32 }
			field { number: 5 name: "headers" label: LABEL_REPEATED type: TYPE_MESSAGE type_name: ".Header" }
			field { number: 8 name: "payload" label: LABEL_OPTIONAL type: TYPE_BYTES }
			field { number: 9 name: "trace" label: LABEL_OPTIONAL type: TYPE_STRING } }
		message_type { name: "Header"
			field { number: 1 name: "key" label: LABEL_REQUIRED type: TYPE_STRING }
			field { number: 2 name: "value" label: LABEL_REQUIRED type: TYPE_STRING } }`), &schema)
	if err != nil {
		return nil, err
	}
	file, err := protodesc.NewFile(&schema, nil)
	if err != nil {
		return nil, err
	}
	return file.Messages().ByName("Frame"), nil
})

const feishuService = 33554678

// feishuFrame is a frame as JSON.
type feishuFrame struct {
	Seq     uint64         `json:"seq,string"`
	Log     uint64         `json:"log,string"`
	Service int            `json:"service"`
	Method  int            `json:"method"`
	Headers []feishuHeader `json:"headers"`
	Payload []byte         `json:"payload"`
	Trace   string         `json:"trace"`
}

type feishuHeader struct {
	Key   string `json:"key"`
	Value string `json:"value"`
}

func (s *feishu) encode(frame feishuFrame) []byte {
	message := dynamicpb.NewMessage(s.frameType)
	s.wellFormed(protojson.Unmarshal(encoded(frame), message))
	raw, err := proto.Marshal(message)
	s.wellFormed(err)
	return raw
}

func (s *feishu) decode(raw []byte) (frame feishuFrame) {
	message := dynamicpb.NewMessage(s.frameType)
	s.wellFormed(proto.Unmarshal(raw, message))
	text, err := protojson.Marshal(message)
	s.wellFormed(err)
	s.wellFormed(json.Unmarshal(text, &frame))
	return frame
}

func (s *feishu) goodbye() []byte { return nil }

func (s *feishu) frames(m message) (string, [][]byte) { return s.inParts(m, 1) }

func (s *feishu) inParts(m message, sum int) (ack string, frames [][]byte) {
	payload, id := encoded(s.event(m, time.Now())), rand.Text()
	for seq := range sum {
		frames = append(frames, s.encode(feishuFrame{
			Seq: 1 << 40, Log: 1 << 63, Service: feishuService, Method: 1, Trace: id, Payload: payload[seq*len(payload)/sum : (seq+1)*len(payload)/sum],
			Headers: []feishuHeader{{"type", "event"}, {"message_id", id}, {"sum", fmt.Sprint(sum)}, {"seq", fmt.Sprint(seq)}},
		}))
	}
	return id, frames
}

func (s *feishu) serveEndpoint(answer http.ResponseWriter, r *http.Request) {
	var asked map[string]string
	s.wellFormed(json.NewDecoder(r.Body).Decode(&asked))
	if asked["AppID"] != feishuApp || asked["AppSecret"] != feishuSecret {
		fmt.Fprint(answer, `{"code":514,"msg":"auth failed"}`)
		return
	}
	fmt.Fprintf(answer, `{"code":0,"data":{"URL":"%s/ws/v2?device_id=7&service_id=%d","ClientConfig":{"PingInterval":90}}}`, s.socketOrigin(), feishuService)
}

func (s *feishu) serveConnection(answer http.ResponseWriter, r *http.Request) {
	s.serveSocket(answer, r, websocket.MessageBinary, nil, func(raw []byte) (string, []byte) {
		frame := s.decode(raw)
		assert.Equal(s.t, feishuService, frame.Service)
		if frame.Method == 0 {
			assert.Equal(s.t, []feishuHeader{{"type", "ping"}}, frame.Headers)
			select {
			case s.pinged <- struct{}{}:
			default:
			}
			return "", s.encode(feishuFrame{Service: feishuService, Headers: []feishuHeader{{"type", "pong"}}})
		}
		assert.Equal(s.t, []uint64{1 << 40, 1 << 63}, []uint64{frame.Seq, frame.Log})
		assert.Contains(s.t, frame.Headers, feishuHeader{"message_id", frame.Trace})
		assert.JSONEq(s.t, `{"code":200}`, string(frame.Payload))
		return frame.Trace, nil
	})
}
