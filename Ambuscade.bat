@echo off
rem Double-click this on Windows to open the table. It does what `py run.py` does.
setlocal

rem `python` may be only the Store's stand-in, so each is tried before it is trusted.
set "launcher=py -3"
call %launcher% -c "" >nul 2>&1
if not errorlevel 1 goto found
set "launcher=python"
call %launcher% -c "" >nul 2>&1
if not errorlevel 1 goto found
echo Ambuscade needs Python 3.11 or newer. Install it from python.org, then double-click this again.
pause
exit /b 1

:found
%launcher% "%~dp0run.py" %*
rem The window stays open if there is a message to read.
if errorlevel 1 pause
