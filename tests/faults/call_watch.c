#include "tests/faults/call_watch.h"

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <poll.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { NOT_YET = -2 };

typedef struct {
  void (*work)(void* context);
  void* context;
  atomic_int listener;
} Watched;

static atomic_bool is_counting;

void call_watch(bool is_on) {
  is_counting = is_on;
}

static void* run_watched(void* argument) {
  Watched* const watched = argument;
  struct sock_filter report_all = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_USER_NOTIF);
  prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
  watched->listener =
      (int)syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_NEW_LISTENER,
                   &(struct sock_fprog){1, &report_all});
  if (watched->listener >= 0) {
    watched->work(watched->context);
  }
  return NULL;
}

int call_watch_run(void (*work)(void* context), void* context) {
  Watched watched = {work, context, NOT_YET};
  pthread_t thread;
  pthread_create(&thread, NULL, run_watched, &watched);
  while (watched.listener == NOT_YET) {
    sched_yield();
  }
  struct pollfd waiting = {watched.listener, POLLIN, 0};
  int count = waiting.fd < 0 ? -1 : 0;
  // Each call waits here until it is let through.
  while (pthread_tryjoin_np(thread, NULL)) {
    struct seccomp_notif call = {0};
    if (poll(&waiting, 1, 10) > 0 && waiting.revents & POLLIN &&
        !ioctl(waiting.fd, SECCOMP_IOCTL_NOTIF_RECV, &call)) {
      count += is_counting;
      ioctl(waiting.fd, SECCOMP_IOCTL_NOTIF_SEND,
            &(struct seccomp_notif_resp){.id = call.id, .flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE});
    }
  }
  close(waiting.fd);
  return count;
}
