package main

func Example() {
	main()
	// Output:
	// tick at 1s
	// door open at 1.5s
	// tick at 2s
}
