/* Writers take the long text that libcdp composes: into a buffer, or piece by piece through a callback. */
#ifndef CDP_WRITER_H
#define CDP_WRITER_H

/* Receives the next `len` bytes. After it returns false it is not called again. */
typedef bool cdp_sink(void *context, const char *bytes, size_t len);

typedef struct cdp_writer {
    size_t len;  /* Bytes written so far, counting those that did not fit. */
    bool failed; /* Something did not fit, or the sink gave up. */
    /* Private. */
    unsigned char string_depth;
    char *buffer;
    size_t size, stop;
    cdp_sink *sink;
    void *context;
} cdp_writer;

/* Follows snprintf: at most size - 1 bytes and a NUL are stored. With a size of 0 it only counts. */
cdp_writer cdp_to_buffer(char *buffer, size_t size);

cdp_writer cdp_to_sink(cdp_sink *sink, void *context);

/* Appends bytes as they are. */
void cdp_write(cdp_writer *out, const char *bytes, size_t len);

/* Appends UTF-8 text as a JSON string, quotes included. */
void cdp_write_string(cdp_writer *out, const char *text, size_t len);

#endif
