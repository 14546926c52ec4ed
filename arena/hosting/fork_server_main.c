/* The native fork server: fork_server_main.py for Linux, at a fraction of the cost. As a program, its children execute
 * bots. As a library in fork_server_main.py, it forks that Python, and neither side copies the pages of a Python loop.
 *
 * It is told only to fork and to reap. Each child reads its own request from its standard input, so the fork server
 * never holds anything of any bot. native_server.py builds it and writes its requests. */
#define _GNU_SOURCE
#define _FILE_OFFSET_BITS 64 /* Limits pass 4 GB on 32-bit systems too. */
#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LANDLOCK_RESTRICT_SELF = 446, SECCOMP_FILTER = 2, CAPABILITIES_V3 = 0x20080522 };
enum { STDIN, STDOUT, STDERR, REPORT, MORE, MAX_FILES = 6, MAX_RUNNING = 4096 };

/* A child's request. Pairs of a resource and its limit follow, then the filter, and then, each with a zero byte at its
 * end, the folder, the arguments and the variables. Last comes what a Python child is to be told. */
struct request {
    uint64_t has_input, limits, filter_bytes, arguments, variables, python_bytes;
};

/* What is left to do for a child that has entered its sandbox. */
struct child {
    char **argv, **environment, *for_python;
    uint64_t python_bytes;
};

static int control, children, report = STDERR;
static pid_t running[MAX_RUNNING];
static int running_count;

static void check(long result, const char *what) {
    if (result < 0) {
        dprintf(report, "%s: %s", what, strerror(errno));
        _exit(1);
    }
}

static void read_exactly(void *buffer, size_t left) {
    for (char *to = buffer; left;) {
        ssize_t count = read(STDIN, to, left);
        if (count == 0) errno = EPIPE;
        check(count ? count : -1, "request");
        to += count, left -= (size_t)count;
    }
}

static void *allocate(size_t bytes) {
    void *memory = calloc(bytes + 1, 1);
    check(memory ? 0 : -1, "memory");
    return memory;
}

static void *read_request(void) {
    uint32_t length;
    read_exactly(&length, sizeof length);
    void *request = allocate(ntohl(length));
    read_exactly(request, ntohl(length));
    return request;
}

static void load_filter(const void *code, uint64_t bytes) {
    struct {
        unsigned short length;
        const void *code;
    } program = {(unsigned short)(bytes / 8), code};
    if (bytes) check(prctl(PR_SET_SECCOMP, (long)SECCOMP_FILTER, &program, 0L, 0L), "seccomp");
}

/* Become what every bot starts as. The request is whether to drop capabilities, the filter's length, and the filter. */
static void prepare(void) {
    uint64_t *request = read_request();
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    for (int number = 1; number < NSIG; number++) signal(number, number == SIGXFSZ ? SIG_IGN : SIG_DFL);
    prctl(PR_SET_CHILD_SUBREAPER, 1L, 0L, 0L, 0L);
    if (request[0]) {
        uint32_t header[2] = {CAPABILITIES_V3, 0}, nothing[6] = {0};
        check(prctl(PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L), "no_new_privs");
        check(syscall(SYS_capset, header, nothing), "capset");
    }
    load_filter(request + 2, request[1]);
}

/* The next `count` strings of `*text`, as a list that ends with NULL. */
static char **take_strings(char **text, uint64_t count) {
    char **strings = allocate((count + 1) * sizeof *strings);
    for (uint64_t i = 0; i < count; i++, *text += strlen(*text) + 1) strings[i] = *text;
    return strings;
}

static void execute(char **argv, char **environment) {
    execve(argv[0], argv, environment);
    const char *slash = strrchr(argv[0], '/');
    const char *hint = errno == ENOENT ? " (is the interpreter of its #! line installed?)" : "";
    dprintf(STDERR, "cannot run %s: %s%s\n", slash ? slash + 1 : argv[0], strerror(errno), hint);
    _exit(127);
}

/* Take up a bot's pipes, limits and sandbox. A failure here is the machine's, and goes to the report. After the report
 * come any ruleset, and then any file that takes the place of the input. */
static struct child enter(const int *files, int count) {
    report = files[REPORT];
    close(control);
    close(children);
    for (int stream = STDIN; stream <= STDERR; stream++) check(dup2(files[stream], stream), "dup2");
    prctl(PR_SET_PDEATHSIG, (long)SIGKILL, 0L, 0L, 0L);
    prctl(PR_SET_CHILD_SUBREAPER, 1L, 0L, 0L, 0L); /* Its orphans stay where the clock and the limits see them. */
    struct request *request = read_request();
    if (request->has_input) check(dup2(files[count - 1], STDIN), "dup2");
    uint64_t *limits = (uint64_t *)(request + 1), *filter = limits + 2 * request->limits;
    char *text = (char *)filter + request->filter_bytes;
    char *folder = *take_strings(&text, 1);
    char **argv = take_strings(&text, request->arguments);
    char **environment = take_strings(&text, request->variables);
    int entered = chdir(folder);
    if (entered < 0 && errno == ENOENT) {
        dprintf(report, "%s", folder);
        _exit(1);
    }
    check(entered, "chdir");
    for (; limits < filter; limits += 2) {
        struct rlimit most = {limits[1], limits[1]};
        int result = setrlimit((int)limits[0], &most);
        if (limits[0] != RLIMIT_DATA && limits[0] != RLIMIT_STACK) check(result, "setrlimit");
    }
    if (count > MORE + (int)request->has_input)
        check(syscall(LANDLOCK_RESTRICT_SELF, (long)files[MORE], 0L), "Landlock");
    load_filter(filter, request->filter_bytes);
    while (count) close(files[--count]);
    return (struct child){argv, environment, text, request->python_bytes};
}

static pid_t *find_running(pid_t pid) {
    for (int i = 0; i < running_count; i++)
        if (running[i] == pid) return running + i;
    return NULL;
}

/* End the orphans that have come to the fork server, and return whether there were any. */
static int end_orphans(void) {
    static char text[65536];
    ssize_t length = children < 0 ? 0 : pread(children, text, sizeof text - 1, 0);
    int found = 0;
    text[length > 0 ? length : 0] = '\0';
    for (int waiting = 0; waiting < 2; waiting++) {
        pid_t pid;
        /* A number with no space after it was cut short. */
        for (char *rest = text; (pid = (pid_t)strtol(rest, &rest, 10)) > 0 && *rest == ' ';) {
            if (find_running(pid)) continue;
            found = 1;
            if (waiting) waitpid(pid, NULL, 0);
            else kill(pid, SIGKILL);
        }
    }
    return found;
}

/* End a bot with all that it started, even what left its process group, and return its wait status. */
static int reap(pid_t *place) {
    pid_t pid = *place;
    int status = 0;
    *place = running[--running_count];
    kill(-pid, SIGKILL);
    kill(pid, SIGKILL);
    waitpid(pid, &status, 0);
    while (end_orphans()) continue;
    return status;
}

/* Fork a child that has the files of `rights`. It gets 0, once it has entered its sandbox. */
static pid_t fork_child(const struct cmsghdr *rights, struct child *child) {
    int files[MAX_FILES], count = rights ? (int)((rights->cmsg_len - CMSG_LEN(0)) / sizeof(int)) : 0;
    errno = EMFILE;
    if (count < MORE || count > MAX_FILES || running_count == MAX_RUNNING) return -1;
    memcpy(files, CMSG_DATA(rights), (size_t)count * sizeof(int));
    pid_t pid = fork();
    if (pid == 0) *child = enter(files, count);
    if (pid <= 0) return pid;
    running[running_count++] = pid;
    if (setpgid(pid, pid) < 0) return -1;
    while (count) close(files[--count]);
    return pid;
}

static int reply(int number) {
    uint32_t bytes = htonl((uint32_t)number);
    return send(control, &bytes, sizeof bytes, MSG_NOSIGNAL) == sizeof bytes;
}

/* Fork on each 0, and reap each other number. Return only in a child. */
static struct child serve(void) {
    children = open("/proc/thread-self/children", O_RDONLY);
    for (int answer = 0; reply(answer);) { /* The first reply says that it is ready. */
        uint32_t request;
        union {
            struct cmsghdr aligned;
            char bytes[CMSG_SPACE(MAX_FILES * sizeof(int))];
        } space;
        struct iovec data = {&request, sizeof request};
        struct msghdr message = {.msg_iov = &data, .msg_iovlen = 1, .msg_control = &space};
        message.msg_controllen = sizeof space;
        if (recvmsg(control, &message, 0) != sizeof request || message.msg_flags & MSG_CTRUNC) break;
        if (request) {
            pid_t *place = find_running((pid_t)ntohl(request));
            if (!place) break;
            answer = reap(place);
            continue;
        }
        struct child child;
        if ((answer = fork_child(CMSG_FIRSTHDR(&message), &child)) == 0) return child;
        if (answer < 0) {
            perror("fork");
            break;
        }
    }
    /* The worker is gone, however it went, and its bots go with it. */
    while (running_count) reap(running);
    _exit(0);
}

/* Serve for Python, which passes two functions of its own. Return in a child, with what it is to be told. */
void *serve_python(int socket, void after_fork(void), void *unmarshal(const char *, ssize_t)) {
    control = socket;
    struct child child = serve();
    while (*child.environment) putenv(*child.environment++);
    after_fork();
    return unmarshal(child.for_python, (ssize_t)child.python_bytes);
}

int main(int argc, char **argv) {
    if (argc != 2) return 2;
    control = atoi(argv[1]);
    prepare();
    struct child child = serve();
    execute(child.argv, child.environment);
}
