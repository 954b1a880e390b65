title: My lessons
description: Short lessons in which every number comes from a real chain.
language: en
