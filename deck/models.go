package deck

import (
	"strings"

	"foredeck/app/api"
	"foredeck/deck/hid"
)

// Models describes every model.
func Models() (models []api.DeckModel) {
	for _, model := range hid.Models {
		models = append(models, describe(model))
	}
	return models
}

func describe(m hid.Model) api.DeckModel {
	return api.DeckModel{
		ID: m.ID, Name: m.Name, Columns: m.Columns, Rows: m.Rows, KeySize: m.KeySize,
		StripWidth: m.Strip.X, StripHeight: m.Strip.Y, Dials: m.Dials, TouchKeys: m.TouchKeys,
	}
}

// FindModel returns the model with this id, or says which there are.
func FindModel(id string) (hid.Model, error) {
	model, found := hid.ByID(id)
	if found {
		return model, nil
	}
	var ids []string
	for _, known := range hid.Models {
		ids = append(ids, known.ID)
	}
	return model, api.NotFound("there is no deck model %q; the models are %s", id, strings.Join(ids, ", "))
}
