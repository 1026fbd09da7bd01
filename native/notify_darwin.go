package native

import (
	"fmt"
	"time"

	"github.com/wailsapp/wails/v2/pkg/runtime"
)

// notifier is the state behind Wails' calls of the User Notifications framework.
type notifier struct {
	// broken is set outside a bundle, where the framework would end the process.
	broken     error
	categories map[string]bool
}

func (d *Desktop) startNotifier() {
	if err := runtime.InitializeNotifications(d.ctx); err != nil {
		d.notifier.broken = fmt.Errorf("notifications are %w outside Foredeck.app: %w", ErrUnavailable, err)
		return
	}
	d.notifier.categories = map[string]bool{}
	_ = runtime.RemoveAllDeliveredNotifications(d.ctx) // those that a killed app left behind; it never fails
	runtime.OnNotificationResponse(d.ctx, func(result runtime.NotificationResult) {
		switch action := result.Response.ActionIdentifier; {
		case result.Error != nil || action == "com.apple.UNNotificationDismissActionIdentifier":
		case action == "DEFAULT_ACTION":
			d.emit(Responded{result.Response.ID, Clicked, time.Now()})
		default:
			d.emit(Responded{result.Response.ID, Button(action), time.Now()})
		}
	})
	go func() { _, _ = runtime.RequestNotificationAuthorization(d.ctx) }() // CanNotify reports the outcome
}

// CanNotify says why notifications would not show.
func (d *Desktop) CanNotify() error {
	if d.notifier.broken != nil {
		return d.notifier.broken
	}
	if allowed, _ := runtime.CheckNotificationAuthorization(d.ctx); !allowed {
		return fmt.Errorf("notifications are %w until System Settings allows them", ErrUnavailable)
	}
	return nil
}

// Notify shows a notification.
func (d *Desktop) Notify(notice Notice) error {
	if err := d.CanNotify(); err != nil {
		return err
	}
	options := runtime.NotificationOptions{ID: notice.ID, Title: notice.Title, Body: notice.Body}
	if notice.Buttons == nil {
		return runtime.SendNotification(d.ctx, options)
	}
	// Buttons belong to a category, which must be registered first.
	options.CategoryID = fmt.Sprint(notice.Buttons)
	if !d.notifier.categories[options.CategoryID] {
		category := runtime.NotificationCategory{ID: options.CategoryID}
		for _, button := range notice.Buttons {
			category.Actions = append(category.Actions, runtime.NotificationAction{ID: string(button), Title: string(button)})
		}
		if err := runtime.RegisterNotificationCategory(d.ctx, category); err != nil {
			return err
		}
		d.notifier.categories[category.ID] = true
	}
	return runtime.SendNotificationWithActions(d.ctx, options)
}

// Withdraw takes a notification away, if it is still there.
func (d *Desktop) Withdraw(id string) {
	if d.notifier.broken == nil {
		_ = runtime.RemoveDeliveredNotification(d.ctx, id) // it never fails
	}
}
