/* The system's loader cannot be asked for the version: it runs a library's constructors, stumbles
 * on the symbols of another version, and crashes on a file that is cut short. */
#include "transforms/plugin_file.h"

#include "support/system.h"

#include <ctype.h>
#include <errno.h>
#include <link.h>
#include <string.h>

/* As PIR_PLUGIN writes them. No version may change these. */
#define NOTE_OWNER "pirkit"
enum {
    NOTE_TYPE = 1,
    MAX_VERSION = 64,
};

typedef ElfW(Ehdr) elf_header;
typedef ElfW(Phdr) elf_segment;
typedef ElfW(Nhdr) elf_note;

typedef struct library {
    char *data;
    size_t size;
    char version[MAX_VERSION]; /* empty until the note is found */
} library;

static bool read_at(const library *lib, uint64_t offset, void *data, size_t size)
{
    return offset <= lib->size && size <= lib->size - offset &&
           memcpy(data, lib->data + offset, size);
}

static uint64_t round_up(uint64_t size, uint64_t unit)
{
    return (size + unit - 1) / unit * unit;
}

static bool is_version_note(const library *lib, uint64_t offset, const elf_note *note)
{
    char owner[sizeof NOTE_OWNER];
    return note->n_type == NOTE_TYPE && note->n_namesz == sizeof owner &&
           note->n_descsz < MAX_VERSION &&
           read_at(lib, offset + sizeof *note, owner, sizeof owner) &&
           memcmp(owner, NOTE_OWNER, sizeof owner) == 0;
}

static void find_version(library *lib, const elf_segment *notes)
{
    uint64_t unit = notes->p_align == 8 ? 8 : 4;
    uint64_t at = notes->p_offset;
    elf_note note;
    while (at < notes->p_offset + notes->p_filesz && read_at(lib, at, &note, sizeof note)) {
        uint64_t text = at + round_up(sizeof note + note.n_namesz, unit);
        if (is_version_note(lib, at, &note) && read_at(lib, text, lib->version, note.n_descsz))
            break;
        at = text + round_up(note.n_descsz, unit);
    }
    for (char *c = lib->version; *c; c++)
        *c = isprint((unsigned char)*c) ? *c : '?';
}

/* Returns what is wrong with the file, or NULL. */
static const char *read_library(library *lib)
{
    elf_header header;
    if (!read_at(lib, 0, &header, sizeof header) || memcmp(header.e_ident, ELFMAG, SELFMAG) != 0 ||
        header.e_type != ET_DYN)
        return "it is not a shared library";
    if (header.e_phentsize != sizeof(elf_segment))
        return "it was built for another kind of machine";
    for (size_t i = 0; i < header.e_phnum; i++) {
        elf_segment segment;
        if (!read_at(lib, header.e_phoff + i * sizeof segment, &segment, sizeof segment) ||
            (segment.p_filesz &&
             (segment.p_offset > lib->size || segment.p_filesz > lib->size - segment.p_offset)))
            return "the file is cut short";
        if (segment.p_type == PT_NOTE)
            find_version(lib, &segment);
    }
    return lib->version[0] ? NULL : "the library does not declare itself with PIR_PLUGIN";
}

/* Leaves `lib` empty for anything but a regular file, since a pipe would keep us waiting. */
static bool map_library(library *lib, const char *path)
{
    pir_file_kind kind = pir_kind_of_file(path);
    if (kind != PIR_REGULAR_FILE)
        return kind != PIR_NO_FILE;
    int file = pir_open_input(path);
    bool ok = file >= 0 && pir_size_of_file(file, &lib->size) &&
              (!lib->size || (lib->data = pir_map_file(file, lib->size)));
    if (file >= 0)
        pir_close(file);
    return ok;
}

bool pir_check_plugin_file(pir_context *ctx, const char *path)
{
    library lib = {0};
    if (!map_library(&lib, path))
        return PIR_REFUSE_PLUGIN(ctx, path, "%s", strerror(errno));
    const char *fault = lib.data ? read_library(&lib) : "it is not a shared library";
    if (lib.data)
        pir_unmap(lib.data, lib.size);
    if (fault)
        return PIR_REFUSE_PLUGIN(ctx, path, "%s", fault);
    return strcmp(lib.version, PIR_VERSION) == 0 ||
           PIR_REFUSE_PLUGIN(ctx, path, "it was built for pirkit %s, and this is pirkit %s",
                             lib.version, PIR_VERSION);
}
