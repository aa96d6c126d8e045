"""The version. The build reads it from here, so printing it needs no slow metadata look-up."""

VERSION = "0.1.0"
