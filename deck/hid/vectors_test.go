package hid

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"image"
	"image/color"
	"os"
	"reflect"
	"slices"
	"testing"
)

type vector struct {
	ID                            string
	VendorID                      int
	ProductIDs                    []uint16
	Columns, Rows, Buttons, Dials int
	WireIndexOfKey                []int
	Brightness                    []feature
	Reset                         feature
	KeyColor                      *feature
	Serial, Firmware              struct {
		ReportID     byte
		Reply, Value string
	}
	KeyImage struct {
		Width, Height    int
		Orientation      orientation
		BMPOfTestPicture *struct {
			Key           int
			ReportsSHA256 string
		}
	}
	KeyWrites []write
	Strip     struct {
		Width, Height int
		Orientation   orientation
		Writes        []write
	}
	Inputs []struct {
		Report string
		Events []struct {
			Type                         string
			Index, Delta, X, Y, ToX, ToY int
		}
	}
}

type feature struct {
	Percent, Key   int
	RGB            [3]byte
	FeatureReports []string
}

type write struct {
	Key, X, Y, Width, Height, PayloadLength int
	SHA256                                  string
}

type orientation struct {
	EncodedWidth, EncodedHeight int
	Samples                     []struct{ Encoded, Source [2]int }
}

// recorder is a handle that keeps what it is sent.
type recorder struct {
	written  []byte
	features []string
	replies  map[byte][]byte
	input    []byte
}

func (r *recorder) Close() error { return nil }

func (r *recorder) Write(report []byte) (int, error) {
	r.written = append(r.written, report...)
	return len(report), nil
}

func (r *recorder) SendFeatureReport(report []byte) (int, error) {
	r.features = append(r.features, hex.EncodeToString(report))
	return len(report), nil
}

func (r *recorder) GetFeatureReport(report []byte) (int, error) {
	return copy(report, r.replies[report[0]]), nil
}

func (r *recorder) ReadTimeout(report []byte, _ int) (length int, err error) {
	length, r.input = copy(report, r.input), nil
	return length, nil
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func eachVector(t *testing.T, test func(*testing.T, vector, *Device, *recorder)) {
	var file struct{ Models []vector }
	if err := json.Unmarshal(must(os.ReadFile("testdata/deck-vectors.json")), &file); err != nil {
		t.Fatal(err)
	}
	equal(t, "models", len(Models), len(file.Models))
	for _, v := range file.Models {
		model, _ := ByID(v.ID)
		handle := &recorder{}
		t.Run(v.ID, func(t *testing.T) { test(t, v, NewDevice(model, handle), handle) })
	}
}

func TestModelsMatchTheVectors(t *testing.T) {
	eachVector(t, func(t *testing.T, v vector, d *Device, _ *recorder) {
		equal(t, "products", d.Products, v.ProductIDs)
		equal(t, "shape",
			[]int{Vendor, d.Columns, d.Rows, d.Buttons(), d.Dials, d.KeySize, d.KeySize, d.Strip.X, d.Strip.Y},
			[]int{v.VendorID, v.Columns, v.Rows, v.Buttons, v.Dials, v.KeyImage.Width, v.KeyImage.Height, v.Strip.Width, v.Strip.Height})
		for key, wire := range v.WireIndexOfKey {
			equal(t, "wire index", d.Wire(key), wire)
		}
	})
}

func TestFeatureReportsMatchTheVectors(t *testing.T) {
	eachVector(t, func(t *testing.T, v vector, d *Device, handle *recorder) {
		sent := func(what string, err error, want feature) {
			if err != nil || !slices.Equal(handle.features, want.FeatureReports) {
				t.Errorf("%s: sent %v (%v), want %v", what, handle.features, err, want.FeatureReports)
			}
			handle.features = nil
		}
		for _, want := range v.Brightness {
			sent("brightness", d.SetBrightness(want.Percent), want)
		}
		sent("reset", d.Reset(), v.Reset)
		if want := v.KeyColor; want != nil {
			sent("colour", d.SetColor(want.Key, color.RGBA{want.RGB[0], want.RGB[1], want.RGB[2], 0xff}), *want)
		}
		handle.replies = map[byte][]byte{
			v.Serial.ReportID: must(hex.DecodeString(v.Serial.Reply)), v.Firmware.ReportID: must(hex.DecodeString(v.Firmware.Reply)),
		}
		equal(t, "serial", must(d.Serial()), v.Serial.Value)
		equal(t, "firmware", must(d.Firmware()), v.Firmware.Value)
	})
}

func testPicture(width, height int, at func(x, y int) color.RGBA) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			picture.SetRGBA(x, y, at(x, y))
		}
	}
	return picture
}

func TestPictureReportsMatchTheVectors(t *testing.T) {
	payload := func(w write) (file []byte) {
		for i := range w.PayloadLength {
			file = append(file, byte(1+i%251))
		}
		return file
	}
	eachVector(t, func(t *testing.T, v vector, d *Device, handle *recorder) {
		wrote := func(what any, err error, want string) {
			if sum := sha256.Sum256(handle.written); err != nil || hex.EncodeToString(sum[:]) != want {
				t.Errorf("%+v: wrote other reports (%v)", what, err)
			}
			handle.written = nil
		}
		for _, w := range v.KeyWrites {
			wrote(w, d.writeKey(w.Key, payload(w)), w.SHA256)
		}
		for _, w := range v.Strip.Writes {
			wrote(w, d.writeStrip(image.Rect(w.X, w.Y, w.X+w.Width, w.Y+w.Height), payload(w)), w.SHA256)
		}
		if bmp := v.KeyImage.BMPOfTestPicture; bmp != nil {
			picture := testPicture(d.KeySize, d.KeySize, func(x, y int) color.RGBA { return color.RGBA{byte(x), byte(y), 200, 0xff} })
			wrote("the BMP", d.SetKey(bmp.Key, picture), bmp.ReportsSHA256)
		}
	})
}

func TestOrientationMatchesTheVectors(t *testing.T) {
	place := func(x, y int) color.RGBA { return color.RGBA{byte(x), byte(y), byte(x >> 8), 0xff} }
	eachVector(t, func(t *testing.T, v vector, d *Device, _ *recorder) {
		for size, want := range map[image.Point]orientation{{d.KeySize, d.KeySize}: v.KeyImage.Orientation, d.Strip: v.Strip.Orientation} {
			turned := d.Transform.Apply(testPicture(size.X, size.Y, place))
			equal(t, "size", turned.Rect.Size(), image.Pt(want.EncodedWidth, want.EncodedHeight))
			for _, sample := range want.Samples {
				equal(t, "pixel", turned.RGBAAt(sample.Encoded[0], sample.Encoded[1]), place(sample.Source[0], sample.Source[1]))
			}
		}
	})
}

func TestInputMatchesTheVectors(t *testing.T) {
	kinds := map[string]EventKind{
		"keyDown": KeyDown, "keyUp": KeyUp, "dialDown": DialDown, "dialUp": DialUp, "dialTurn": DialTurn, "tap": Tap, "hold": LongTap, "swipe": Swipe,
	}
	eachVector(t, func(t *testing.T, v vector, d *Device, handle *recorder) {
		for _, input := range v.Inputs {
			var want []Event
			for _, e := range input.Events {
				want = append(want, Event{kinds[e.Type], e.Index, e.Delta, image.Pt(e.X, e.Y), image.Pt(e.ToX, e.ToY)})
			}
			handle.input = must(hex.DecodeString(input.Report))
			equal(t, input.Report, must(d.Poll()), want)
		}
	})
}

func TestShortAndUnknownReportsAreIgnored(t *testing.T) {
	model, _ := ByID("plus")
	for _, report := range []string{"01", "0100080001", "01030500010101", "01020a000100", "01020e000300640028", "010908000101010101010101", "020008000101010101010101"} {
		equal(t, report, NewDevice(model, nil).decode(must(hex.DecodeString(report))), nil)
	}
}
