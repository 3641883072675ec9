/* Written by cmock-host for builds that compile Unity's extras without using them. */
typedef int unity_extra_is_absent;
