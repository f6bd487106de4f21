<?xml version="1.0" encoding="windows-1251"?>
<r><t label="a">привет</t></r>