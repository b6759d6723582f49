package channels

import (
	"bytes"
	"image"
	"image/png"
	"io"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	fake "warren/test/fakeprovider"
)

// shownPicture is a post's file if that was sent as a picture, which has no name.
const shownPicture = "(a picture)"

// picturesGoBothWays is for a vendor whose pictures are not files. Its fake sends a .png as a picture.
func picturesGoBothWays(t *testing.T, c trial) {
	var picture bytes.Buffer
	require.NoError(t, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 2, 2))))
	m := c.alone("")
	m.files = map[string]string{"chart.png": picture.String()}
	c.reply(m)
	tagged := c.model.script()
	c.reply(c.alone(tagged))
	saved := regexp.MustCompile(`uploads/[\w-]+/image\.png`).FindString(c.model.asked(tagged)[0].Body)
	require.NotEmpty(t, saved)

	// The second attempt is a possible repeat, which a picture has no caption to say.
	c.posts().expect(taken, broken)
	c.reply(c.alone(c.model.script(fake.Say("Here: [it](" + saved + ")"))))
	first := c.nextIn(m)
	require.Equal(t, []string{shownPicture, picture.String()}, []string{first.file, first.content})
	if !c.dropsRepeats {
		require.True(t, c.nextIn(m).mayRepeat)
	}
	again := c.nextIn(m)
	require.Equal(t, []string{first.id, first.content}, []string{again.id, again.content})
}

// wellFormed fails the test without stopping it, which a server's goroutine may not do.
func (w *wall) wellFormed(err error) {
	w.t.Helper()
	assert.NoError(w.t, err)
}

// formFile returns an upload as the post that would show it.
func (w *wall) formFile(r *http.Request, field string) post {
	file, header, err := r.FormFile(field)
	if w.wellFormed(err); err != nil {
		return post{}
	}
	defer file.Close()
	content, _ := io.ReadAll(file)
	return post{file: header.Filename, content: string(content)}
}

// visible leaves out the spaces of no width that defuse markup.
func visible(wire string) string { return strings.ReplaceAll(wire, "\u200b", "") }
