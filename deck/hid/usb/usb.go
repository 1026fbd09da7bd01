// Package usb is this machine's USB bus. It links hidapi, so only the desktop app imports it.
package usb

import (
	hidapi "github.com/karalabe/hid"

	"foredeck/deck/hid"
)

// System returns the real devices.
func System() hid.Bus { return system{} }

type system struct{}

func (system) List() (infos []hid.Info, err error) {
	devices, err := hidapi.Enumerate(hid.Vendor, 0)
	for _, device := range devices {
		infos = append(infos, hid.Info{Path: device.Path, Serial: device.Serial, Product: device.ProductID})
	}
	return infos, err
}

func (system) Open(info hid.Info) (hid.Handle, error) {
	return hidapi.DeviceInfo{Path: info.Path}.Open()
}
