@echo off
rem For Windows: double-click to serve Hotseat on this Wi-Fi, and open it in the browser.
call "%~dp0scripts\run.cmd" --lan --open %*
if errorlevel 1 pause
