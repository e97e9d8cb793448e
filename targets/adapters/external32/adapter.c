/* MPI's portable data format, external32, through any MPI's MPI_Pack_external(). */
#include <crosswire.h>

#include <mpi.h>

#include <stdint.h>
#include <wchar.h>

static long setup(void)
{
    if (MPI_Init(NULL, NULL) != MPI_SUCCESS)
        return cw_failed("MPI_Init failed");
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
    MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_RETURN);
    return 0;
}

CW_SETUP(setup);

static MPI_Datatype datatype(void)
{
    return *(MPI_Datatype *)cw_message_context();
}

static long encode(const void *message, void *wire, size_t capacity)
{
    MPI_Aint position = 0;
    int status = MPI_Pack_external("external32", message, 1, datatype(), wire, (MPI_Aint)capacity,
                                   &position);

    return status == MPI_SUCCESS ? (long)position : -1;
}

static long decode(void *message, const void *wire, size_t length)
{
    MPI_Aint position = 0;
    int status = MPI_Unpack_external("external32", wire, (MPI_Aint)length, &position, message, 1,
                                     datatype());

    return status == MPI_SUCCESS ? (long)position : -1;
}

#define VALUE(name, c_type, mpi_type)           \
    static MPI_Datatype name##_type = mpi_type; \
    struct name##_message {                     \
        c_type value;                           \
    };                                          \
    CW_SHARED_MESSAGE(name, struct name##_message, encode, decode, .context = &name##_type)

VALUE(mpi_short, short, MPI_SHORT);
VALUE(mpi_int, int, MPI_INT);
VALUE(mpi_unsigned, unsigned, MPI_UNSIGNED);
VALUE(mpi_long, long, MPI_LONG);
VALUE(mpi_long_long, long long, MPI_LONG_LONG);
VALUE(mpi_uint8_t, uint8_t, MPI_UINT8_T);
VALUE(mpi_uint64_t, uint64_t, MPI_UINT64_T);
VALUE(mpi_float, float, MPI_FLOAT);
VALUE(mpi_double, double, MPI_DOUBLE);
VALUE(mpi_long_double, long double, MPI_LONG_DOUBLE);
VALUE(mpi_wchar, wchar_t, MPI_WCHAR);
VALUE(mpi_aint, MPI_Aint, MPI_AINT);
VALUE(mpi_offset, MPI_Offset, MPI_OFFSET);
VALUE(mpi_count, MPI_Count, MPI_COUNT);
