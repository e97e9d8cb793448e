/*
 * A 32-bit library built without large-file support gets EOVERFLOW from readdir()
 * when the kernel hands it 64-bit directory offsets, as it does under qemu-user.
 * It then finds no plug-ins, which is the emulator's doing and no fault of the
 * codec. This readdir() takes the C library's place for the whole process.
 */
#undef _TIME_BITS
#undef _FILE_OFFSET_BITS
#ifndef _LARGEFILE64_SOURCE
#define _LARGEFILE64_SOURCE
#endif

#include <dirent.h>
#include <stddef.h>
#include <string.h>
#include <sys/types.h>

#if defined(__GLIBC__) && !_DIRENT_MATCHES_DIRENT64

__attribute__((weak, visibility("default"))) struct dirent *readdir(DIR *folder)
{
    /* The entry belongs to its stream, so it is narrowed where it lies. */
    struct dirent64 *wide = readdir64(folder);

    if (wide == NULL)
        return NULL;

    struct dirent narrow = {
        .d_ino = (ino_t)wide->d_ino != 0 ? (ino_t)wide->d_ino : 1,
        .d_off = (off_t)wide->d_off,
        .d_reclen = wide->d_reclen,
        .d_type = wide->d_type,
    };
    size_t size = strlen(wide->d_name) + 1;
    memcpy(narrow.d_name, wide->d_name, size);
    return memcpy(wide, &narrow, offsetof(struct dirent, d_name) + size);
}

#endif
