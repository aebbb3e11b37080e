extends RefCounted
## A clock for benchmarks that other programs do not disturb.

const THREADS := "/proc/self/task"


## The CPU time of all threads, in microseconds. Only Linux gives that, and elsewhere it
## is the time that has passed.
static func usec() -> int:
	if not FileAccess.file_exists("/proc/self/schedstat"):
		return Time.get_ticks_usec()
	# The kernel brings a thread's count up to date as it sleeps.
	OS.delay_usec(1)
	var nanoseconds := 0
	for thread in DirAccess.get_directories_at(THREADS):
		var file := FileAccess.open(THREADS.path_join(thread + "/schedstat"), FileAccess.READ)
		nanoseconds += file.get_line().get_slice(" ", 0).to_int() if file else 0
	return roundi(nanoseconds / 1000.0)


## Of each of the two figures that the rounds gave.
static func median(rounds: Array) -> Vector2:
	var middle := Vector2.ZERO
	for axis in 2:
		rounds.sort_custom(func(a: Vector2, b: Vector2) -> bool: return a[axis] < b[axis])
		middle[axis] = rounds[rounds.size() >> 1][axis]
	return middle
