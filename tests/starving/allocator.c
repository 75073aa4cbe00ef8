/* For LD_PRELOAD. The allocation whose number is STARVE fails, counted over a process and its
 * children. At exit it says whether that many were made, and how many blocks were never freed. */
#include <errno.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <unistd.h>

/* NOLINTBEGIN(bugprone-reserved-identifier,readability-inconsistent-declaration-parameter-name) */
void *__libc_malloc(size_t bytes);
void *__libc_calloc(size_t count, size_t bytes);
void *__libc_realloc(void *memory, size_t bytes);
void *__libc_memalign(size_t alignment, size_t bytes);
void __libc_free(void *memory);
void __libc_freeres(void);

#pragma GCC visibility push(default)

enum { MOST_BLOCKS = 1 << 16, LOADER_BYTES = 1 << 18 };

static atomic_long *countdown;
static void *_Atomic blocks[MOST_BLOCKS];
static atomic_int block_count;

__attribute__((constructor)) static void begin(void)
{
    const char *number = getenv("STARVE");
    countdown =
        mmap(NULL, sizeof *countdown, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    *countdown = number ? strtol(number, NULL, 10) : 0;
}

__attribute__((destructor)) static void end(void)
{
    int leaks = 0;
    __libc_freeres();
    for (int i = 0; i < block_count && i < MOST_BLOCKS; i++)
        leaks += blocks[i] != NULL;
    char line[64];
    int length =
        snprintf(line, sizeof line, "%s, %d leaks\n", *countdown > 0 ? "fed" : "starved", leaks);
    if (write(STDERR_FILENO, line, (size_t)length) < 0)
        abort();
}

/* The loader's own blocks are left alone: plugins stay loaded for good. */
static bool counts(const void *caller)
{
    return countdown && (uintptr_t)caller - getauxval(AT_BASE) >= LOADER_BYTES;
}

static bool starves(const void *caller)
{
    bool fails = counts(caller) && --*countdown == 0;
    errno = fails ? ENOMEM : errno;
    return fails;
}

static void *note(void *memory, const void *caller)
{
    if (counts(caller))
        blocks[block_count++ % MOST_BLOCKS] = memory;
    return memory;
}

static void forget(const void *memory)
{
    for (int i = block_count < MOST_BLOCKS ? block_count : MOST_BLOCKS; memory && i > 0; i--) {
        if (blocks[i - 1] == memory) {
            blocks[i - 1] = NULL;
            break;
        }
    }
}

#define ALLOCATE(call) \
    (starves(__builtin_return_address(0)) ? NULL : note(call, __builtin_return_address(0)))

void *malloc(size_t bytes)
{
    return ALLOCATE(__libc_malloc(bytes));
}

void *calloc(size_t count, size_t bytes)
{
    return ALLOCATE(__libc_calloc(count, bytes));
}

void *aligned_alloc(size_t alignment, size_t bytes)
{
    return ALLOCATE(__libc_memalign(alignment, bytes));
}

void *realloc(void *memory, size_t bytes)
{
    return ALLOCATE((forget(memory), __libc_realloc(memory, bytes)));
}

void free(void *memory)
{
    forget(memory);
    __libc_free(memory);
}
/* NOLINTEND(bugprone-reserved-identifier,readability-inconsistent-declaration-parameter-name) */
