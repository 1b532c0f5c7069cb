# Runs a checked program to its first error, where the checker raises SIGTRAP, and selects the user's own frame.
set pagination off
set confirm off
set filename-display basename
set print thread-events off
set print inferior-events off
run

if $_isvoid($_exitcode)
    pipe frame | grep -Eq ' at .*[.](cu|cuh):[0-9]+$'
    while $_shell_exitcode != 0
        up-silently
        pipe frame | grep -Eq ' at .*[.](cu|cuh):[0-9]+$'
    end
    echo \n
    frame
    echo \nTry `print threadIdx`, `print blockIdx`, `info locals`, `info args` or `backtrace`. `quit` leaves.\n
end
