#error "This extra needs real Unity. Put a checkout in vendor/unity, or set UNITY_DIR and run `cmock-host runtime --drop-in` again."
