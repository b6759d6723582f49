package wire

import (
	"encoding/base64"
	"slices"

	"warren/pkg/model"
)

// DataURL is an image as the OpenAI formats take it.
func DataURL(image *model.Image) string {
	return "data:" + image.MediaType + ";base64," + base64.StdEncoding.EncodeToString(image.Data)
}

func (e *Endpoint) checkImages(prompt Prompt) error {
	for _, turn := range prompt.Turns {
		for _, part := range turn.Parts {
			if part.Image != nil && !slices.Contains(model.ImageTypes, part.Image.MediaType) {
				return e.Errorf(model.ImagesRefused, "takes PNG, JPEG, GIF and WebP images, not %q", part.Image.MediaType)
			}
		}
	}
	return nil
}
