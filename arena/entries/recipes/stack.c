/* Linked into compiled bots with --wrap=main. It runs main on a stack of ARENA_STACK_MB megabytes, since the kernel's
 * own stack cannot pass a hard `ulimit -s`. The pages cost nothing until they are used. This is both C and C++. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <pthread.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <ucontext.h>

#ifdef __cplusplus
extern "C" {
#endif

int __real_main(int, char **, char **);

#ifdef __GLIBC__
enum { MEGABYTE = 1 << 20, MAX_MEGABYTES = 4096, THREAD_MEGABYTES = 8 };

static int count;
static char **arguments, **environment;

static void run_main(void) { exit(__real_main(count, arguments, environment)); }

static void set_thread_stacks(void) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, (size_t)THREAD_MEGABYTES * MEGABYTE);
    pthread_setattr_default_np(&attributes);
}

int __wrap_main(int argc, char **argv, char **envp) {
    static ucontext_t context;
    const char *wanted = getenv("ARENA_STACK_MB");
    size_t megabytes = wanted ? strtoul(wanted, NULL, 10) : 0;
    size_t size = ((megabytes < MAX_MEGABYTES ? megabytes : (size_t)MAX_MEGABYTES) + 1) * MEGABYTE;
    int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK;
    void *stack = megabytes ? mmap(NULL, size, PROT_READ | PROT_WRITE, flags, -1, 0) : MAP_FAILED;
    set_thread_stacks();
    if (stack != MAP_FAILED && getcontext(&context) == 0) {
        madvise(stack, size, MADV_NOHUGEPAGE);
        mprotect(stack, MEGABYTE, PROT_NONE); /* An overflow ends here. */
        count = argc, arguments = argv, environment = envp;
        context.uc_stack.ss_sp = stack;
        context.uc_stack.ss_size = size;
        makecontext(&context, run_main, 0);
        setcontext(&context);
    }
    return __real_main(argc, argv, envp);
}
#else
int __wrap_main(int argc, char **argv, char **envp) { return __real_main(argc, argv, envp); }
#endif

#ifdef __cplusplus
}
#endif
