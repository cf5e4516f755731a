@echo off
rem Install Hotseat into .venv and serve it. Takes the flags of "hotseat serve", such as --lan.
setlocal
cd /d "%~dp0.."
set "inside=.venv\Scripts\python.exe"
set "recent=import sys; sys.exit(sys.version_info < (3, 11))"
set "wanted=import hashlib, os, sys; from pathlib import Path as P; stamp = P('.venv/installed-base'); sum = hashlib.md5(os.getcwdb() + P('pyproject.toml').read_bytes() + P('constraints.txt').read_bytes()).digest()"
if exist "%inside%" goto install

set "python=py -3"
%python% -c "%recent%" >nul 2>nul
if not errorlevel 1 goto make
set "python=python"
%python% -c "%recent%" >nul 2>nul
if not errorlevel 1 goto make
echo Hotseat needs Python 3.11 or newer: https://www.python.org/downloads/
exit /b 1

:make
%python% -m venv .venv
if errorlevel 1 exit /b 1

:install
"%inside%" -c "%wanted%; sys.exit(not stamp.exists() or stamp.read_bytes() != sum)"
if not errorlevel 1 goto serve
echo Installing into .venv ...
"%inside%" -m pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable .
if errorlevel 1 exit /b 1
"%inside%" -c "%wanted%; stamp.write_bytes(sum)"

:serve
"%inside%" manage.py serve %*
