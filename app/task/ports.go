package task

import (
	"fmt"
	"net"

	"foredeck/app/settings"
)

func (r *record) ports() []int {
	if r.Port == 0 {
		return []int{}
	}
	return []int{r.Port, r.Port + 1}
}

// freePort returns the first of two ports that no task has and nothing listens on, or 0.
func (s *Service) freePort(project string) int {
	setting, _ := s.Programs.Settings.Get(project, settings.Ports)
	first, last := settings.PortRange(setting.Value)
	taken := map[int]bool{}
	for _, r := range s.open {
		taken[r.Port], taken[r.Port+1] = true, true
	}
	for port := first; port < last; port += 2 {
		if !taken[port] && !taken[port+1] && unused(port) && unused(port+1) {
			return port
		}
	}
	return 0
}

func unused(port int) bool {
	listener, err := net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", port))
	return err == nil && listener.Close() == nil
}
